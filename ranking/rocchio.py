"""Weights from rated papers' vectors: Rocchio's mean, with gentler dislikes."""

import numpy as np
from scipy.sparse import csr_array

from ranking.sparse import row_of_entries

IMAGINED_DISLIKES = 2  # added to their count, so that the first few do not speak for all
SMALL_VALUE = 0.02
AGAINST = 0.2


def contrast(
    liked: csr_array, shares: np.ndarray, disliked: csr_array
) -> tuple[np.ndarray, np.ndarray]:
    """The rated papers' columns and a weight for each. `shares` says how much each like counts.

    A disliked paper is usually a near miss that has the feed's main terms, so subtracting it
    would take the topic away. What it shares with the likes is damped, and only what it has
    more of than they do counts against a paper.
    """
    columns, places = np.unique(np.r_[liked.indices, disliked.indices], return_inverse=True)
    values = liked.data * np.repeat(shares, np.diff(liked.indptr))
    wanted = np.bincount(places[: liked.nnz], values, len(columns))
    unwanted = np.bincount(places[liked.nnz :], disliked.data, len(columns))
    unwanted = unwanted / (disliked.shape[0] + IMAGINED_DISLIKES)
    damping = (1 + unwanted / (wanted + SMALL_VALUE)) ** -0.5
    return columns, wanted * damping - AGAINST * np.maximum(unwanted - wanted, 0)


def strongest(weights: np.ndarray, most: int) -> np.ndarray:
    """The places of the weights furthest from 0, strongest first; of equals, the positive one."""
    places = np.flatnonzero(weights)
    return places[np.lexsort((-weights[places], -abs(weights[places])))[:most]]


def fingerprints(vectors: csr_array) -> np.ndarray:
    """A number for each row that depends on its content alone."""
    return np.bincount(row_of_entries(vectors), np.sin(vectors.indices + 1.0), vectors.shape[0])
