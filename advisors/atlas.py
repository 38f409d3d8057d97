"""The graph in use, with its corpus and what this process has worked out from the two."""

from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, TypeVar

from advisors import graphs, tasks
from common.errors import Unavailable
from common.jobs import enqueue_unless_waiting
from papers import generations
from papers.corpus import Corpus, corpus_named, current_corpus, frozen_corpus
from ranking.people.graph import Graph

T = TypeVar("T")

# Up to here a graph takes a fraction of a second, so whoever needs it builds it.
FEW_PAPERS = 2_000
# Room for a profile of 100 keywords, each with four results, among 600,000 researchers.
_MOST_RESULTS, _MOST_BYTES = 500, 300_000_000
_MOST_OPEN = 4
_GONE = "The papers that this page was set up with are no longer here."


class Atlas:
    def __init__(self, corpus: Corpus, graph: Graph) -> None:
        self.corpus, self.graph, self.index = corpus, graph, corpus.index
        self._results: dict[Hashable, Any] = {}

    def remembered(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """The results that were used last are kept, for as long as the graph is."""
        if (result := self._results.pop(key, None)) is None:
            result = work_out()
            self._make_room()
        self._results[key] = result
        return result

    def _make_room(self) -> None:
        size = 0
        for place, (key, result) in enumerate(reversed(list(self._results.items()))):
            size += getattr(result, "nbytes", 0)
            if place >= _MOST_RESULTS or size > _MOST_BYTES:
                self._results.pop(key, None)


_open: dict[Path, Atlas] = {}


def open_atlas(generation: str = "") -> Atlas:
    """Of that index generation or else the current one, or the last while its graph is built."""
    corpus = corpus_named(generation) if generation else current_corpus()
    if not corpus:
        raise Unavailable(_GONE)
    folders = graphs.folders()
    for folder in [each for each in list(_open) if not each.exists()]:
        _open.pop(folder, None)
    if atlas := _stored(corpus, folders):
        return atlas
    if len(corpus.index) <= FEW_PAPERS:
        return Atlas(corpus, tasks.rebuild(corpus))
    enqueue_unless_waiting(tasks.update_the_graph)
    for name in [] if generation else generations.names():
        earlier = corpus_named(name) if name in folders else None
        if earlier and (atlas := _stored(earlier, folders)):
            return atlas
    raise Unavailable("The graph of researchers is being built. Try again in a minute.")


def pinned_atlas(generation: str, pin: str) -> Atlas:
    """As it was when this pin was first asked for, whatever is merged, edited or deleted since."""
    if not (corpus := frozen_corpus(generation)):
        raise Unavailable(_GONE)
    return _open.get(graphs.pinned_folder(generation, pin)) or _kept_open(
        corpus, graphs.pinned_graph(corpus, pin, lambda: open_atlas(generation).graph)
    )


def follow_decisions() -> bool:
    """After a merge or split. False if the graph is left to a job, and so is not yet changed."""
    corpus = current_corpus()
    if is_small := len(corpus.index) <= FEW_PAPERS:
        tasks.rebuild(corpus)
    else:
        enqueue_unless_waiting(tasks.update_the_graph)
    return is_small


def _stored(corpus: Corpus, folders: dict[str, Path]) -> Atlas | None:
    if (folder := folders.get(corpus.name)) and (atlas := _open.get(folder)):
        return atlas
    graph = graphs.stored_graph(corpus)
    return _kept_open(corpus, graph) if graph else None


def _kept_open(corpus: Corpus, graph: Graph) -> Atlas:
    for oldest in list(_open)[: 1 - _MOST_OPEN]:
        _open.pop(oldest, None)
    return _open.setdefault(graph.folder, Atlas(corpus, graph))
