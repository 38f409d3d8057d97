"""The graph in use, with its corpus and what this process has worked out from the two."""

from contextlib import suppress
from pathlib import Path

from advisors import graphs, tasks
from common.caches import Memory, OpenFolders
from common.errors import Unavailable
from common.jobs import enqueue_unless_waiting
from papers import generations
from papers.corpus import Corpus, corpus_named, current_corpus, frozen_corpus
from papers.keeping import FROZEN_PAPERS_GONE
from ranking.index import DamagedIndex
from ranking.people.graph import Graph

# Up to here a graph takes a fraction of a second, so whoever needs it builds it.
FEW_PAPERS = 2_000
# Room for a profile of 100 keywords, each with four results, among 600,000 researchers.
_MOST_BYTES, _LEAST_BYTES_EACH = 300_000_000, 150_000


class Atlas:
    def __init__(self, corpus: Corpus, graph: Graph) -> None:
        self.corpus, self.graph, self.index = corpus, graph, corpus.index
        self.remembered = Memory(_MOST_BYTES, _size_of).remembered


def _size_of(result: object) -> int:
    return max(getattr(result, "nbytes", 0), _LEAST_BYTES_EACH)


_open: OpenFolders[Atlas] = OpenFolders(most=4)


def open_atlas(generation: str = "") -> Atlas:
    """Of that index generation or else the current one, or the last while its graph is built."""
    corpus = corpus_named(generation) if generation else current_corpus()
    if not corpus:
        raise Unavailable(FROZEN_PAPERS_GONE)
    folders = graphs.folders()
    if atlas := _stored(corpus, folders.get(corpus.name)):
        return atlas
    if len(corpus.index) <= FEW_PAPERS:
        return Atlas(corpus, tasks.rebuild(corpus))
    enqueue_unless_waiting(tasks.update_the_graph)
    for name in [] if generation else generations.names():
        earlier = corpus_named(name) if name in folders else None
        if earlier and (atlas := _stored(earlier, folders[name])):
            return atlas
    raise Unavailable("The graph of researchers is being built. Try again in a minute.")


def pinned_atlas(generation: str, pin: str) -> Atlas:
    """As it was when this pin was first asked for, whatever is merged, edited or deleted since."""
    if not (corpus := frozen_corpus(generation)):
        raise Unavailable(FROZEN_PAPERS_GONE)
    return _stored(corpus, graphs.pinned_folder(generation, pin)) or Atlas(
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


def _stored(corpus: Corpus, folder: Path | None) -> Atlas | None:
    """None if the graph is missing or damaged."""
    if folder:
        with suppress(DamagedIndex):
            index = corpus.index
            return _open.get(folder, lambda: Atlas(corpus, Graph(folder, index)), version=index)
    return None
