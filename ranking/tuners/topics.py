"""A topic model by non-negative matrix factorisation of the TF-IDF matrix."""

import warnings

import numpy as np
from scipy.sparse import csr_array

from ranking.tuners.text import ratio

MOST_TOPICS = 24
MOST_PAPERS = 10_000  # more add time, and change the topics little
UPDATES = 60


def fit_topics(papers: csr_array) -> np.ndarray:
    """Topics by terms, each of length one. The same papers give the same topics."""
    from sklearn.decomposition import NMF  # slow to import

    papers = papers[:: papers.shape[0] // MOST_PAPERS + 1]
    if not papers.nnz:
        return np.zeros((0, papers.shape[1]), np.float32)
    count = min(MOST_TOPICS, round(papers.shape[0] ** 0.5), *papers.shape)
    with warnings.catch_warnings(action="ignore"):  # that it could converge a little further
        topics = NMF(count, init="nndsvd", max_iter=80, random_state=0).fit(papers).components_
    return ratio(topics, np.linalg.norm(topics, axis=1, keepdims=True))


def topic_shares(texts: csr_array, topics: np.ndarray) -> np.ndarray:
    """Each text's mixture of topics, which sums to 1, or to 0 if it has no known term.

    These are Lee and Seung's multiplicative updates, with the topics held still.
    """
    matches, overlaps = texts @ topics.T, topics @ topics.T
    amounts = matches.copy()
    for _ in range(UPDATES):
        amounts *= matches / (amounts @ overlaps + 1e-9)
        amounts[amounts < 1e-9] = 0  # or they sink to subnormal numbers, which are slow
    return ratio(amounts, amounts.sum(axis=1, keepdims=True))


def overlap(shares: np.ndarray, mine: np.ndarray) -> np.ndarray:
    """How much of two mixtures is the same: one minus their total variation distance."""
    return np.minimum(shares, mine).sum(axis=-1)
