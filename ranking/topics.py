"""Gives each topic among a feed's likes its share of the first page.

A plain mean of the likes hands the page to whichever topic has the closest neighbours.
"""

import numpy as np
from scipy.sparse import csr_array

from ranking.index import Space

SAME_TOPIC = 0.075  # mean cosine; nearly all pairs of papers on one reading list are above it
SMALLEST_SHARE = 1 / 8  # a smaller group is strays, not a topic
LARGEST_BOOST = 3.0  # a topic that the corpus hardly covers must not swamp the feed's terms
MOST_CLUSTERED = 64
PROBE_TERMS = 150
PAGE = 20


def balanced_shares(space: Space, liked: csr_array) -> np.ndarray:
    """How much each liked paper counts; the shares sum to 1."""
    count = liked.shape[0]
    topics = _topics(liked)
    if len(topics) < 2:
        return np.full(count, 1 / max(count, 1))
    levels = np.array([_level(space, liked[rows], len(rows) / count) for rows in topics])
    boosts = 1 / np.maximum(levels / (levels.max() or 1), 1 / LARGEST_BOOST)
    boosts /= [len(rows) for rows in topics]
    shares = np.full(count, boosts.min())
    for rows, boost in zip(topics, boosts, strict=True):
        shares[rows] = boost
    return shares / shares.sum()


def _topics(liked: csr_array) -> list[np.ndarray]:
    """The rows of each group that is large enough to be a topic."""
    count = liked.shape[0]
    if count < 2:
        return []
    step = -(-count // MOST_CLUSTERED)
    cosines = (liked @ liked[::step].T).toarray()
    members = _average_linkage(cosines[::step])
    groups = (cosines @ (members / members.sum(axis=0))).argmax(axis=1)
    large = np.flatnonzero(np.bincount(groups) >= SMALLEST_SHARE * count)
    return [np.flatnonzero(groups == group) for group in large]


def _average_linkage(cosines: np.ndarray) -> np.ndarray:
    """Whether each paper (row) is in each group (column)."""
    from scipy.cluster.hierarchy import fcluster, linkage  # slow to import

    distances = np.maximum(1 - cosines[np.triu_indices(len(cosines), 1)], 0)
    groups = fcluster(linkage(distances, "average"), 1 - SAME_TOPIC, "distance")
    return groups[:, None] == np.unique(groups)


def _level(space: Space, papers: csr_array, share: float) -> float:
    """The score, by a topic's mean, of the last paper in that topic's share of a page."""
    mean = papers.sum(axis=0) / papers.shape[0]
    columns = np.flatnonzero(mean)
    columns = columns[np.argsort(-mean[columns], kind="stable")[:PROBE_TERMS]]
    scores = space.dot(columns, mean[columns])
    place = papers.shape[0] + round(share * PAGE)  # the liked papers themselves come first
    return float(np.partition(scores, -place)[-place]) if place <= len(scores) else 0.0
