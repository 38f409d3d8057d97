"""How a feed's weights are learned from the papers that its reader liked and disliked."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import csr_array

if TYPE_CHECKING:
    from ranking.index import Index, Vectors

DEFAULT_SLIDERS = {"terms": 10, "authors": 5, "categories": 5}
SOURCE_SCALES = {"terms": 1.0, "authors": 0.3, "categories": 0.2}
DISLIKE_WEIGHT = 0.3
MOST_WEIGHTS = 300


@dataclass(frozen=True)
class FeedModel:
    """score = sum over sources of slider/10 x scale x sum over features of weight x value."""

    weights: dict[str, dict[str, float]]  # by source and name; each source's largest is 1.0
    scales: dict[str, float]


def learn(index: "Index", liked: "Vectors", disliked: "Vectors") -> FeedModel:
    weights = {}
    for source in SOURCE_SCALES:
        learned = _mean(liked[source]) - DISLIKE_WEIGHT * _mean(disliked[source])
        columns = np.flatnonzero(learned)
        columns = columns[np.argsort(-abs(learned[columns]), kind="stable")[:MOST_WEIGHTS]]
        largest = learned.max(initial=0) or 1.0
        names = index.spaces[source].names
        weights[source] = {names[c]: round(float(learned[c] / largest), 4) for c in columns}
    return FeedModel(weights, dict(SOURCE_SCALES))


def _mean(vectors: csr_array) -> np.ndarray:
    total = np.bincount(vectors.indices, vectors.data, minlength=vectors.shape[1])
    return total / max(vectors.shape[0], 1)
