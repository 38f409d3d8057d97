"""A feed's scores, and the named parts that each one is the sum of."""

from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ranking import learning, paper_sources
from ranking.blending import Blend
from ranking.index import Index, Space, Vectors
from ranking.steering import (
    MUTE,
    RATING,
    TOP_RATING,
    TOP_SLIDER,
    Changes,
    Steering,
    sliders_of,
    with_changes,
)

SLIDERS = learning.DEFAULT_SLIDERS | paper_sources.DEFAULT_SLIDERS  # every source, with its default
NO_ROWS = np.empty(0, np.intp)


class Contribution(NamedTuple):
    source: str
    name: str
    label: str
    value: float


class Scorer:
    """A learned model under a reader's steering, applied to one index."""

    def __init__(
        self,
        index: Index,
        model: learning.FeedModel,
        steering: Steering | None = None,
        sources: Mapping[str, paper_sources.PaperSource] | None = None,
    ) -> None:
        self.index = index
        self.model = model
        self.steering = steering or {}
        self.sources = sources or {}
        self.sliders = SLIDERS | sliders_of(self.steering)
        self.scales = model.scales | {name: each.model.scale for name, each in self.sources.items()}
        self.weights = {source: dict(model.weights.get(source, {})) for source in index.spaces}
        for handle, value in self.steering.items():
            if handle.kind == RATING:
                self.weights[handle.source][handle.name] = value / TOP_RATING

    def steered(self, changes: Changes) -> Scorer:
        if not changes:
            return self
        return Scorer(self.index, self.model, with_changes(self.steering, changes), self.sources)

    def factor(self, source: str) -> float:
        """What a source's raw value is multiplied by on its way into the score."""
        return self.sliders[source] / TOP_SLIDER * self.scales.get(source, 0.0)

    @cached_property
    def columns(self) -> dict[str, tuple[np.ndarray, np.ndarray]]:
        """The weighted columns, ascending, and their weights, for each source that is on."""
        return {
            source: _by_column(space, self.weights[source])
            for source, space in self.index.spaces.items()
            if self.factor(source)
        }

    @cached_property
    def learned_term_scores(self) -> np.ndarray:
        """By the learned weights alone. The other sources build on these, so no annotation moves
        them, and it changes a score by exactly its own part."""
        terms = self.index.spaces["terms"]
        return terms.dot(*_by_column(terms, self.model.weights["terms"]))

    @cached_property
    def blend(self) -> Blend:
        parts = {source: self._feature_part(source) for source in self.columns}
        parts |= {
            name: each.parts(self) for name, each in self.sources.items() if self.factor(name)
        }
        return Blend(parts, {source: self.factor(source) for source in parts}, len(self.index))

    def _feature_part(self, source: str) -> np.ndarray:
        if source == "terms" and self.weights[source] == self.model.weights[source]:
            return self.learned_term_scores
        return self.index.spaces[source].dot(*self.columns[source])

    @property
    def scores(self) -> np.ndarray:
        return self.blend.total

    def entries(self, source: str, name: str) -> tuple[np.ndarray, np.ndarray]:
        """The rows that have a feature, and its value in each."""
        space = self.index.spaces[source]
        column = space.column(name)
        start, end = (0, 0) if column is None else space.by_column.indptr[column : column + 2]
        return space.by_column.indices[start:end], space.by_column.data[start:end]

    def rows_with(self, source: str, name: str) -> np.ndarray:
        return self.entries(source, name)[0]

    @cached_property
    def muted_rows(self) -> np.ndarray:
        muted = [
            self.rows_with(source, name) for kind, source, name in self.steering if kind == MUTE
        ]
        return np.concatenate([NO_ROWS, *muted])

    def feature_contributions(self, source: str, vectors: Vectors) -> list[list[Contribution]]:
        """For each paper, what each of its weighted features adds, largest first."""
        matrix = vectors[source]
        columns, weights = self.columns.get(source, (NO_ROWS, NO_ROWS))
        weighted = np.flatnonzero(np.isin(matrix.indices, columns))
        present = matrix.indices[weighted]
        values = (
            self.factor(source) * weights[columns.searchsorted(present)] * matrix.data[weighted]
        )
        space = self.index.spaces[source]
        named = {c: (space.names[c], space.labels[c]) for c in set(present.tolist())}
        found = [
            Contribution(source, *named[column], value)
            for column, value in zip(present.tolist(), values.tolist(), strict=True)
        ]
        bounds = np.searchsorted(weighted, matrix.indptr).tolist()
        return [sorted(found[start:end], key=by_size) for start, end in pairwise(bounds)]

    def source_values(self, source: str, vectors: Vectors) -> np.ndarray:
        """A feature source's raw value for any papers."""
        columns, weights = _by_column(self.index.spaces[source], self.weights[source])
        return vectors[source][:, columns] @ weights

    def score_vectors(self, vectors: Vectors) -> np.ndarray:
        """The feature sources' share of the score of any papers."""
        return np.sum([self.factor(s) * self.source_values(s, vectors) for s in vectors], axis=0)


def _by_column(space: Space, weights: Mapping[str, float]) -> tuple[np.ndarray, np.ndarray]:
    found = {space.column(name): weight for name, weight in weights.items() if weight}
    columns = sorted(column for column in found if column is not None)
    return np.array(columns, np.intp), np.array([found[c] for c in columns], np.float32)


def by_size(contribution: Contribution) -> tuple[float, str]:
    return -contribution.value, contribution.name
