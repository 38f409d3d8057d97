"""A feed's scores, and the named parts that each one is the sum of."""

from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ranking.blending import Blend
from ranking.index import Index, Vectors
from ranking.learning import DEFAULT_SLIDERS, FeedModel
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

NO_ROWS = np.empty(0, np.intp)


class Contribution(NamedTuple):
    source: str
    name: str
    label: str
    value: float


class Scorer:
    """A learned model under a reader's steering, applied to one index."""

    def __init__(self, index: Index, model: FeedModel, steering: Steering | None = None) -> None:
        self.index = index
        self.model = model
        self.steering = steering or {}
        self.sliders = DEFAULT_SLIDERS | sliders_of(self.steering)
        self.weights = {source: dict(model.weights.get(source, {})) for source in index.spaces}
        for handle, value in self.steering.items():
            if handle.kind == RATING:
                self.weights[handle.source][handle.name] = value / TOP_RATING

    def steered(self, changes: Changes) -> "Scorer":
        if not changes:
            return self
        return Scorer(self.index, self.model, with_changes(self.steering, changes))

    def factor(self, source: str) -> float:
        """What a source's raw value is multiplied by on its way into the score."""
        return self.sliders[source] / TOP_SLIDER * self.model.scales.get(source, 0.0)

    @cached_property
    def columns(self) -> dict[str, tuple[np.ndarray, np.ndarray]]:
        """The weighted columns, ascending, and their weights, for each source that is on."""
        found = {}
        for source, space in self.index.spaces.items():
            if self.factor(source):
                pairs = sorted(
                    (column, weight)
                    for name, weight in self.weights[source].items()
                    if weight and (column := space.column(name)) is not None
                )
                if pairs:
                    columns, weights = zip(*pairs, strict=True)
                    found[source] = np.array(columns), np.array(weights, np.float32)
        return found

    @cached_property
    def blend(self) -> Blend:
        spaces = self.index.spaces
        parts = {source: spaces[source].dot(*pair) for source, pair in self.columns.items()}
        return Blend(parts, {source: self.factor(source) for source in parts}, len(self.index))

    @property
    def scores(self) -> np.ndarray:
        return self.blend.total

    def rows_with(self, source: str, name: str) -> np.ndarray:
        return self.entries(source, name)[0]

    def entries(self, source: str, name: str) -> tuple[np.ndarray, np.ndarray]:
        """The rows that have a feature, and its value in each."""
        space = self.index.spaces[source]
        column = space.column(name)
        start, end = (0, 0) if column is None else space.by_column.indptr[column : column + 2]
        return space.by_column.indices[start:end], space.by_column.data[start:end]

    @cached_property
    def muted_rows(self) -> np.ndarray:
        muted = [
            self.rows_with(source, name) for kind, source, name in self.steering if kind == MUTE
        ]
        return np.concatenate([NO_ROWS, *muted])

    def feature_contributions(self, source: str, vectors: Vectors) -> list[list[Contribution]]:
        """For each paper, what each of its weighted features adds, largest first."""
        matrix = vectors[source]
        if source not in self.columns:
            return [[] for _ in range(matrix.shape[0])]
        columns, weights = self.columns[source]
        places = np.searchsorted(columns, matrix.indices).clip(max=len(columns) - 1)
        weighted = np.flatnonzero(columns[places] == matrix.indices)
        values = self.factor(source) * weights[places[weighted]] * matrix.data[weighted]
        space = self.index.spaces[source]
        found = [
            Contribution(source, space.names[column], space.labels[column], value)
            for column, value in zip(
                matrix.indices[weighted].tolist(), values.tolist(), strict=True
            )
        ]
        bounds = np.searchsorted(weighted, matrix.indptr).tolist()
        return [sorted(found[start:end], key=by_size) for start, end in pairwise(bounds)]

    def score_vectors(self, vectors: Vectors) -> np.ndarray:
        """The feature sources' share of the score of any papers."""
        total = np.zeros(vectors["terms"].shape[0])
        for source, (columns, weights) in self.columns.items():
            total += self.factor(source) * (vectors[source][:, columns] @ weights)
        return total

    def breakdown(self, vectors: Vectors) -> list[Contribution]:
        """Every part of one paper's score, largest first."""
        parts = [self.feature_contributions(source, vectors)[0] for source in self.columns]
        return sorted((part for source in parts for part in source), key=by_size)


def by_size(contribution: Contribution) -> tuple[float, str]:
    return -contribution.value, contribution.name
