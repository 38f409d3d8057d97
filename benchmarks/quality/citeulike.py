"""Ranking quality with the community source, on CiteULike's libraries.

FOLDER is citeulike-t. Test readers are drawn from those with ten papers or more, and their
libraries are hidden from the community. Four papers of a library are the seeds and the rest are
relevant.
"""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.quality.cases.lists import SEEDS
from benchmarks.quality.cases.ranker import TERMS_ALONE, Feed
from benchmarks.tools.baseline import Baseline, ScholarInbox
from benchmarks.tools.measuring import print_table
from benchmarks.tools.site import scratch_folder
from ranking import community
from ranking.building import build_index
from ranking.documents import Document
from ranking.index import Index
from ranking.metrics import ndcg, paired_ratio
from ranking.steering import TOP_SLIDER
from ranking.words import term_name

SMALLEST_LIBRARY = 10
TUNING_READERS = 400  # the first drawn; the community's constants were set on them


def read_documents(folder: Path) -> Iterator[Document]:
    """The words of a bag have no order, so full stops keep them from making phrases."""
    words = (folder / "vocabulary.dat").read_text().split()
    for key, line in enumerate((folder / "mult.dat").read_text().splitlines()):
        counts = (map(int, pair.split(":")) for pair in line.split()[1:])
        yield Document(key, "", "".join(f"{words[word]}. " * n for word, n in counts), work=key)


def index_documents(folder: Path, documents: list[Document]) -> Index:
    """Terms are chosen largely by titles, which bags lack, so the data's own words are all kept."""
    words = (folder / "vocabulary.dat").read_text().split()
    terms = {name: word for word in words if (name := term_name(word))}
    build_index(destination := scratch_folder(), documents, keep={"terms": terms})
    return Index(destination)


def read_libraries(folder: Path) -> list[np.ndarray]:
    lines = (folder / "users.dat").read_text().splitlines()
    return [np.array(line.split()[1:], int) for line in lines]


def draw_readers(libraries: list[np.ndarray]) -> np.ndarray:
    eligible = [n for n, library in enumerate(libraries) if len(library) >= SMALLEST_LIBRARY]
    return np.random.default_rng(0).permutation(eligible)


def saves_without(libraries: list[np.ndarray], hidden: np.ndarray) -> community.Saves:
    readers = np.repeat(np.arange(len(libraries)), [len(library) for library in libraries])
    seen = ~np.isin(readers, hidden)
    return community.Saves(readers[seen], np.concatenate(libraries)[seen])


def with_community(feed: Feed, saves: community.Saves) -> np.ndarray:
    scores = feed.scores(TERMS_ALONE)
    model = community.learn_community(feed.index, saves, scores, feed.liked)
    if model is None:
        return scores
    factor = community.DEFAULT_SLIDER / TOP_SLIDER * model.scale
    return scores + factor * model.parts(feed.index.keys)


def measure(folder: Path, index: Index, peer: Baseline, count: int) -> dict[str, list[float]]:
    libraries = read_libraries(folder)
    tested = draw_readers(libraries)[TUNING_READERS : TUNING_READERS + count]
    saves = saves_without(libraries, tested)
    results = defaultdict(list)
    for reader in tested:
        papers = np.random.default_rng(reader).permutation(libraries[reader])
        feed = Feed(index, papers[:SEEDS])
        for method, scores in {
            "Baseline": peer.scores(feed.liked),
            "Scholar Inbox's recipe": ScholarInbox(peer.matrix).scores(feed.liked),
            "Whypaper, terms alone": feed.scores(TERMS_ALONE),
            "Whypaper with community": with_community(feed, saves),
        }.items():
            results[method].append(ndcg(feed.ranking(scores, range(len(index))), papers[SEEDS:]))
    return results


def main(folder: Path, readers: int = 600) -> None:
    documents = list(read_documents(folder))
    index, peer = index_documents(folder, documents), Baseline.build(documents, longest_term=1)
    results = measure(folder, index, peer, readers)
    base = results["Baseline"]
    print_table(
        [f"{len(base)} readers", "nDCG@20", "Ratio (95% interval)"],
        (
            [method, f"{np.mean(own):.3f}", "" if own is base else paired_ratio(own, base)]
            for method, own in results.items()
        ),
    )
