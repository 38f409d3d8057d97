"""The papers as one index generation knows them: what pages search and recommend from."""

import logging
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import TTLCache, cached
from django.conf import settings
from django.db import OperationalError
from scipy.sparse import vstack

from accounts.models import User
from common.caches import OpenFolders
from common.errors import Unavailable
from papers import generations, rows
from papers.generations import Damaged, Manifest
from papers.models import Paper
from papers.search import running, storage, syntax
from papers.search.searchers import Searcher
from papers.tasks import request_index_update
from ranking.building import build_index
from ranking.index import DamagedIndex, Index, Vectors

logger = logging.getLogger(__name__)

EMPTY = "empty"  # the name of the corpus of an installation without papers
RANKING, SEARCH = "ranking", "search"  # the folders within a generation


class Found(NamedTuple):
    count: int  # type: ignore[assignment]
    papers: list[Paper]


@dataclass(frozen=True)
class Corpus:
    name: str
    index: Index
    searcher: Searcher | None
    manifest: Manifest
    frozen: bool = False

    def papers(self, ids: Iterable[int]) -> list[Paper]:
        """In that order, without those that no longer exist. It does not check who owns them."""
        if not self.frozen:
            return rows.papers_in_order(ids)
        return [paper for each in ids for paper in self._as_indexed(int(each))]

    def vectors(self, paper_ids: Iterable[int]) -> Vectors:
        """One row for each id, in order. A paper that no longer exists gets an empty one."""
        ids = np.fromiter(paper_ids, np.int64)
        places = self.index.rows(ids)
        absent = places < 0
        indexed = self.index.vectors_at(places[~absent])
        if not absent.any():
            return indexed
        known = {paper.id: paper for paper in self.papers(ids[absent])}
        others = self.index.vectorise(
            [(known.get(key) or Paper(id=key, work=0)).document() for key in ids[absent].tolist()]
        )
        order = np.argsort(np.argsort(absent, kind="stable"))
        return {
            source: vstack([matrix, others[source]], format="csr")[order]
            for source, matrix in indexed.items()
        }

    def search(
        self,
        query: str,
        *,
        user: User | None,
        limit: int,
        offset: int = 0,
        category: str = "",
        since: date | None = None,
        until: date | None = None,
    ) -> Found:
        """Finds shared papers and the user's own records. docs/corpus.md has the syntax."""
        request = syntax.parse(query, category, since, until)
        own = storage.private_searcher(user.pk) if user and not self.frozen else None
        searchers = [each for each in (own, self.searcher) if each]
        count, ids = running.run(request, searchers, limit, offset)
        papers = self.papers(ids)
        return Found(count - (len(ids) - len(papers)), papers)

    def _as_indexed(self, paper_id: int) -> list[Paper]:
        return self.searcher.stored(paper_id) if self.searcher else []


_open: OpenFolders[Corpus] = OpenFolders(most=8)


def current_corpus() -> Corpus:
    """The newest generation that can be read."""
    names = generations.names()
    for name in names:
        if corpus := _usable(name):
            return corpus
    if not Paper.objects.shared().exists():
        return _empty_corpus()
    _ask_for_repair(settings.INDEX_DIR)
    state = "is damaged and is being rebuilt" if names else "is being built"
    raise Unavailable(f"The index of papers {state}. Nothing is lost; try again in a few minutes.")


def corpus_named(name: str) -> Corpus | None:
    """None once that generation is gone."""
    if name == EMPTY:
        return _empty_corpus()
    return _usable(name) if name in generations.names() else None


def frozen_corpus(name: str) -> Corpus | None:
    """Only the papers of that generation, with the text that they had then."""
    corpus = corpus_named(name)
    return corpus and replace(corpus, frozen=True)


def open_generation(name: str) -> Corpus:
    """Reads it afresh from disk. Raises `Damaged`."""
    folder = generations.folder_of(name)
    manifest = generations.checked_manifest(folder)
    try:
        index, searcher = Index(folder / RANKING), storage.open_searcher(folder / SEARCH)
    except (DamagedIndex, OSError, ValueError) as error:
        raise Damaged(error) from error
    return Corpus(name, index, searcher, manifest)


def _usable(name: str) -> Corpus | None:
    folder = generations.folder_of(name)
    try:
        corpus = _open.get(folder, lambda: open_generation(name))
    except Damaged as damage:
        _report(folder, damage)
        return None
    _note_use(folder)
    return corpus


def _at_most_every(seconds: float) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """In each process, for each folder that is the first argument."""
    return cached(TTLCache(100, ttl=seconds), key=lambda folder, *_: folder, lock=Lock())


_note_use = _at_most_every(60)(generations.note_use)


@_at_most_every(60)
def _report(folder: Path, damage: Damaged) -> None:
    logger.warning("Index generation %s cannot be used: %s", folder.name, damage)
    _ask_for_repair(folder)


@_at_most_every(3)
def _ask_for_repair(_folder: Path) -> None:
    with suppress(OperationalError):  # on a full disk, readers can still use an older generation
        request_index_update()


@cache
def _empty_corpus() -> Corpus:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        build_index(Path(folder), [])
        return Corpus(EMPTY, Index(Path(folder)), None, Manifest(0, 0, {}))
