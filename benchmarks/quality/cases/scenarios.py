"""What is measured on the reading lists. Each method scores one case, the reference first."""

from dataclasses import dataclass

import numpy as np

from benchmarks.quality.cases.lists import SEEDS, ReadingList
from benchmarks.quality.cases.peers import Peers
from benchmarks.quality.cases.ranker import TERMS_ALONE, Feed, Meaning
from benchmarks.quality.cases.reader import change_terms, rate_top
from benchmarks.tools.baseline import Baseline, ScholarInbox
from ranking.index import Index
from ranking.metrics import ndcg

Rankings = dict[str, np.ndarray]
Results = dict[str, float]


@dataclass
class Scenarios:
    """Each scenario takes a list and its papers in a seeded order."""

    index: Index
    peers: Peers
    meaning: Meaning | None
    lists: list[ReadingList]

    def four_seeds(self, wanted: ReadingList, papers: np.ndarray) -> Results:
        feed = Feed(self.index, papers[:SEEDS])
        rankings = self._theirs(feed, wanted.window)
        rankings["Whypaper, terms alone"] = feed.ranking(feed.scores(TERMS_ALONE), wanted.window)
        return _ndcgs(rankings | self._ours(feed, wanted.window), papers, feed.liked)

    def library(self, wanted: ReadingList, papers: np.ndarray) -> Results:
        feed = Feed(self.index, papers[: len(papers) // 2])
        rankings = self._theirs(feed, wanted.window) | self._ours(feed, wanted.window)
        return _ndcgs(rankings, papers, feed.liked)

    def dislikes(self, wanted: ReadingList, papers: np.ndarray, rated: int) -> Results:
        feed = rate_top(Feed(self.index, papers[:SEEDS]), wanted, rated)
        feeds = {"The likes alone": Feed(self.index, feed.liked), "With the dislikes": feed}
        rankings = {name: f.ranking(f.scores(), wanted.window) for name, f in feeds.items()}
        return _ndcgs(rankings, papers, np.r_[feed.liked, feed.disliked])

    def reader(self, wanted: ReadingList, papers: np.ndarray) -> Results:
        """Scored on the half that the reader does not know, less any that they came to rate."""
        known, window = papers[: len(papers) // 2], wanted.window
        feed = rate_top(Feed(self.index, known[:SEEDS]), wanted)
        changes = change_terms(feed, known)
        rankings = self._theirs(feed, window) | {
            "Whypaper, ratings only": feed.ranking(feed.scores(), window),
            "Whypaper, with term changes": feed.ranking(feed.scores(changes), window),
        }
        if self.meaning:
            scores = self.meaning.scores(feed, window, changes)
            rankings["Whypaper, with term changes and meaning"] = feed.ranking(scores, window)
        return _ndcgs(rankings, papers, np.r_[known, feed.liked, feed.disliked])

    def two_topics(self, wanted: ReadingList, papers: np.ndarray) -> Results:
        """1 if two seeds each from two unrelated lists put papers of both in the top 20."""
        unrelated = [
            other
            for other in self.lists
            if other.held_out == wanted.held_out
            and other.repo != wanted.repo
            and not np.isin(other.papers, papers).any()
        ]
        random = np.random.default_rng(papers)
        others = random.permutation(unrelated[random.integers(len(unrelated))].papers)
        feed, window = Feed(self.index, np.r_[papers[:2], others[:2]]), range(len(self.index))
        return {
            name: float(all(ndcg(_without(rows, feed.liked), each) for each in (papers, others)))
            for name, rows in (self._theirs(feed, window) | self._ours(feed, window)).items()
        }

    def _theirs(self, feed: Feed, window: range) -> Rankings:
        return {
            "Baseline": self.peers.ranking(Baseline, feed.liked, window),
            "Scholar Inbox's recipe": self.peers.ranking(ScholarInbox, feed.liked, window),
        }

    def _ours(self, feed: Feed, window: range) -> Rankings:
        rankings = {"Whypaper": feed.ranking(feed.scores(), window)}
        if self.meaning:
            scores = self.meaning.scores(feed, window)
            rankings["Whypaper with meaning"] = feed.ranking(scores, window)
        return rankings


def _ndcgs(rankings: Rankings, relevant: np.ndarray, left_out: np.ndarray) -> Results:
    relevant = _without(relevant, left_out)
    return {name: ndcg(_without(rows, left_out), relevant) for name, rows in rankings.items()}


def _without(rows: np.ndarray, left_out: np.ndarray) -> np.ndarray:
    return rows[~np.isin(rows, left_out)]
