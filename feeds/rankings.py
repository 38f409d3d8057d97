"""A feed's papers in order: one revision, scored against one generation of the index."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from common.errors import Unavailable
from explanations.standings import Standings
from feeds.learning import Model, learn_model, scorer_for
from feeds.models import Feed, Revision
from papers.corpus import Corpus, corpus_named, current_corpus, frozen_corpus
from papers.keeping import FROZEN_PAPERS_GONE
from papers.models import Paper
from ranking.blending import LEFT_OUT, best_rows, count_listed
from ranking.index import Index
from ranking.local_terms import local_terms
from ranking.scoring import Contribution, Scorer
from ranking.steering import Changes


@dataclass(frozen=True)
class Filter:
    since: date | None = None
    until: date | None = None
    category: str = ""
    after: int = 0  # only papers that arrived after the one with this id


EVERYTHING = Filter()


@dataclass(frozen=True)
class Recommendation:
    paper: Paper
    rank: int
    score: float
    parts: dict[str, float]


def corpus_of(generation: str, snapshot: str = "") -> Corpus:
    """A study's frozen `generation`; else the `snapshot` being paged through; else the newest."""
    if not generation:
        return (corpus_named(snapshot) if snapshot else None) or current_corpus()
    if frozen := frozen_corpus(generation):
        return frozen
    raise Unavailable(FROZEN_PAPERS_GONE)


# A revision that is older than the vocabulary is read as if it had been learned under it.
_relearned: WeakKeyDictionary[Index, dict[int, Model]] = WeakKeyDictionary()


class Ranking:
    def __init__(
        self, feed: Feed, revision: Revision | None = None, corpus: Corpus | None = None
    ) -> None:
        self.feed = feed
        self.revision = revision or feed.revision
        self.corpus = corpus or corpus_of(feed.generation)
        self.index = self.corpus.index

    @cached_property
    def scorer(self) -> Scorer:
        return scorer_for(self.index, self.model, self.revision.steering)

    @property
    def model(self) -> Model:
        revision = self.revision
        if revision.vocabulary_id == self.index.vocabulary_id:
            return revision.model
        models = _relearned.setdefault(self.index, {})
        if revision.pk not in models:
            rated = revision.liked, revision.disliked
            models[revision.pk] = learn_model(self.corpus, self.feed.owner_id, *rated)
        return models[revision.pk]

    def steered(self, changes: Changes) -> Ranking:
        """The ranking as it would be with these changes. Nothing is saved."""
        other = Ranking(self.feed, self.revision, self.corpus)
        other.scorer = self.scorer.steered(changes)
        return other

    def standings(self, source: str = "terms") -> Standings:
        return Standings(self.scorer, self.feed.pending, source)

    @cached_property
    def rated_rows(self) -> np.ndarray:
        """The seeds, the rated papers and their other versions."""
        rows = self.index.rows(self.revision.liked + self.revision.disliked)
        works = self.index.works[rows[rows >= 0]].tolist() + self.revision.unindexed_works
        return self.index.rows_of_works(works)

    def scores(self, only: Filter = EVERYTHING) -> np.ndarray:
        """Every paper's score, or LEFT_OUT for those that the feed or the filter leaves out."""
        index, scores = self.index, self.scorer.scores.copy()
        scores[self.rated_rows] = scores[self.scorer.muted_rows] = LEFT_OUT
        scores[: index.first_row_after(only.after)] = LEFT_OUT
        # An unknown date passes neither comparison.
        if only.since:
            scores = np.where(index.published >= np.datetime64(only.since), scores, LEFT_OUT)
        if only.until:
            scores = np.where(index.published <= np.datetime64(only.until), scores, LEFT_OUT)
        if only.category:
            scores = np.where(index.in_category(only.category), scores, LEFT_OUT)
        return scores

    def page(
        self, limit: int, offset: int = 0, only: Filter = EVERYTHING
    ) -> tuple[int, list[Recommendation]]:
        """How many papers pass the filter, and `limit` of them."""
        scores = self.scores(only)
        count = count_listed(scores)
        rows = best_rows(scores, offset + limit if offset < count else 0)[offset:]
        return count, self.recommendations(rows, first_rank=offset + 1)

    def recommendations(self, rows: np.ndarray, first_rank: int = 1) -> list[Recommendation]:
        keys = self.index.keys[rows].tolist()
        papers = {paper.pk: paper for paper in self.corpus.papers(keys)}
        blend = self.scorer.blend
        return [
            Recommendation(papers[key], rank, float(blend.total[row]), blend.parts_at(row))
            for rank, (row, key) in enumerate(zip(rows.tolist(), keys, strict=True), first_rank)
            if key in papers  # an admin may have deleted it since the index was built
        ]

    def why(self, papers: Sequence[Paper], gamma: float) -> list[list[Contribution]]:
        """Each paper's local explanation. The paper seeds the draw, so reloads repeat it."""
        keys = [paper.pk for paper in papers]
        terms = self.scorer.feature_contributions("terms", self.corpus.vectors(keys))
        return [local_terms(own, gamma, key) for own, key in zip(terms, keys, strict=True)]
