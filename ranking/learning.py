"""How a feed's weights are learned from the papers that its reader liked and disliked.

The weights are the mean of the likes' vectors, as in Rocchio's method. docs/ranking.md says
what else was tried; `benchmarks.reading_lists` measures the constants.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ranking.index import Index, Vectors
from ranking.topics import balanced_shares

DEFAULT_SLIDERS = {"terms": 10, "authors": 3, "categories": 3}
# What a source's cosine is worth at its default slider, where that of the terms is worth 1.
WORTH = {"terms": 1.0, "authors": 0.12, "categories": 0.04}
MOST_WEIGHTS = {"terms": 400, "authors": 100, "categories": 20}

IMAGINED_DISLIKES = 2  # added to their count, so that the first few do not speak for all
DAMPING = 0.5
RARE_VALUE = 0.02
AGAINST = 0.2


@dataclass(frozen=True)
class FeedModel:
    """score = sum over sources of slider/10 x scale x sum over features of weight x value."""

    weights: dict[str, dict[str, float]]  # by source and name; each source's largest is 1.0
    scales: dict[str, float]


def learn(index: Index, liked: Vectors, disliked: Vectors) -> FeedModel:
    """The same papers give the same model, in whatever order they come."""
    liked, disliked = _in_fixed_order(liked), _in_fixed_order(disliked)
    shares = balanced_shares(index.spaces["terms"], liked["terms"])
    weights, units = {}, {}
    for source, most in MOST_WEIGHTS.items():
        columns, learned = _contrast(liked[source], shares, disliked[source])
        # With dislikes alone no weight is positive, and the lowest becomes -1.
        units[source] = float(learned.max(initial=0) or -learned.min(initial=0) or 1)
        scaled = np.maximum(learned / units[source], -1)
        kept = np.lexsort((-scaled, -abs(scaled)))[:most]
        rounded = scaled[kept].round(4).tolist()
        names = index.spaces[source].names
        weights[source] = {
            names[column]: weight
            for column, weight in zip(columns[kept].tolist(), rounded, strict=True)
            if weight
        }
    scales = {
        source: round(WORTH[source] * unit / units["terms"] * 10 / DEFAULT_SLIDERS[source], 6)
        for source, unit in units.items()
    }
    return FeedModel(weights, scales)


def _contrast(
    liked: csr_array, shares: np.ndarray, disliked: csr_array
) -> tuple[np.ndarray, np.ndarray]:
    """The rated papers' columns and a weight for each.

    A disliked paper is usually a near miss that has the feed's main terms, so subtracting it
    would take the topic away. What it shares with the likes is damped, and only what it has
    more of than they do counts against a paper.
    """
    columns, places = np.unique(np.r_[liked.indices, disliked.indices], return_inverse=True)
    values = liked.data * np.repeat(shares, np.diff(liked.indptr))
    wanted = np.bincount(places[: liked.nnz], values, len(columns))
    unwanted = np.bincount(places[liked.nnz :], disliked.data, len(columns))
    unwanted = unwanted / (disliked.shape[0] + IMAGINED_DISLIKES)
    damping = (1 + unwanted / (wanted + RARE_VALUE)) ** -DAMPING
    return columns, wanted * damping - AGAINST * np.maximum(unwanted - wanted, 0)


def _in_fixed_order(papers: Vectors) -> Vectors:
    """The rows sorted by a fingerprint of their content, since sums and samples depend on order."""
    fingerprints = []
    for vectors in papers.values():
        rows = np.repeat(np.arange(vectors.shape[0]), np.diff(vectors.indptr))
        marks = np.sin(vectors.indices + 1.0) * vectors.data
        fingerprints.append(np.bincount(rows, marks, vectors.shape[0]))
    order = np.lexsort(fingerprints)
    return {source: vectors[order] for source, vectors in papers.items()} if len(order) else papers
