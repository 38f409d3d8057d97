"""The graph's folders: one an index generation, built by a job and switched by a rename."""

import os
import shutil
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.conf import settings

from advisors.identities import decisions_mark, known_people
from common.errors import Unavailable
from common.locks import exclusively
from papers import generations, meaning
from papers.corpus import Corpus
from papers.keeping import FROZEN_PAPERS_GONE
from papers.models import Paper
from ranking.index import DamagedIndex
from ranking.people.building import Entry, build_graph
from ranking.people.graph import Graph
from ranking.people.phrases import common_phrases

# Meaning is used once nearly every paper has it, or it would favour whoever was embedded first.
EMBEDDED_SHARE = 0.95
_SAMPLE = 2_000


def root() -> Path:
    return settings.DATA_DIR / "advisors"


def folders() -> dict[str, Path]:
    """The newest graph's folder by generation. Folders are named "GENERATION-MICROSECOND"."""
    try:
        names = sorted(os.listdir(root()))  # noqa: PTH208 - runs in every request
    except FileNotFoundError:
        return {}
    return {name.partition("-")[0]: root() / name for name in names if "-" in name}


def update_graph(corpus: Corpus) -> Graph:
    """The graph of `corpus`, which is built unless it is already up to date."""
    with exclusively("advisor-graph"):
        inputs = _inputs(corpus)
        graph = stored_graph(corpus)
        if not graph or graph.facts["inputs"] != inputs:
            graph = _build(corpus, inputs)
        _prune(graph.folder)
    return graph


def stored_graph(corpus: Corpus) -> Graph | None:
    """None if it is missing or damaged."""
    return _opened(folders().get(corpus.name), corpus)


def pinned_folder(generation: str, pin: str) -> Path:
    """It cannot be built again, so it lies with its generation, to be backed up and removed."""
    return generations.folder_of(generation) / "advisors" / pin


def pinned_graph(corpus: Corpus, pin: str, newest: Callable[[], Graph]) -> Graph:
    """The graph that was the `newest` when this pin was first asked for."""
    folder = pinned_folder(corpus.name, pin)
    if graph := _opened(folder, corpus):
        return graph
    if folder.exists() and not _opened(folder, corpus):  # another request may just have made it
        raise Unavailable(FROZEN_PAPERS_GONE)
    source = newest().folder
    with exclusively("advisor-pins"):
        if graph := _opened(folder, corpus):
            return graph
        with generations.draft(folder.parent) as draft:
            shutil.copytree(source, draft, dirs_exist_ok=True)
            return Graph(draft.rename(folder), corpus.index)


def _opened(folder: Path | None, corpus: Corpus) -> Graph | None:
    try:
        return Graph(folder, corpus.index) if folder else None
    except DamagedIndex:
        return None


def _inputs(corpus: Corpus) -> dict[str, Any]:
    """All that a graph depends on, apart from its generation."""
    return {
        "entry": [settings.ADVISOR_MIN_PAPERS, settings.ADVISOR_ACTIVE_YEARS],
        "decisions": decisions_mark(),
        "meaning": settings.MEANING_MODEL if _is_embedded(corpus) else "",
    }


def _is_embedded(corpus: Corpus) -> bool:
    keys = corpus.index.keys[:: len(corpus.index) // _SAMPLE + 1]
    if not (meaning.is_on() and len(keys)):
        return False
    return len(meaning.embeddings().missing(keys)) <= (1 - EMBEDDED_SHARE) * len(keys)


def _build(corpus: Corpus, inputs: dict[str, Any]) -> Graph:
    index, entry = corpus.index, Entry(*inputs["entry"])
    embeddings = meaning.embeddings() if inputs["meaning"] else None
    titles = Paper.objects.shared().values_list("title", flat=True).iterator()
    facts = {"inputs": inputs, "phrases": common_phrases(index.spaces["terms"], titles)}
    with generations.draft(root()) as draft:
        build_graph(draft, index, entry, known_people(index), embeddings, **facts)
        return Graph(draft.rename(root() / f"{corpus.name}-{time.time_ns() // 1000}"), index)


def _prune(built: Path) -> None:
    """A graph goes with its generation. Whoever has a removed one mapped can still read it."""
    alive = generations.names()
    kept = {built, *(folder for name, folder in folders().items() if name in alive)}
    for folder in set(root().glob("*-*")) - kept:
        shutil.rmtree(folder, ignore_errors=True)
