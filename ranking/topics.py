"""Tells apart the topics among a feed's likes, so that each can have its share of the page."""

import numpy as np
from scipy.sparse import csr_array

SAME_TOPIC = 0.04  # mean cosine; above that of most pairs of papers from different reading lists
SMALLEST_SHARE = 1 / 8  # a smaller group is strays, who join the topic nearest to them
MOST_CLUSTERED = 64  # of more likes, an even sample is clustered


def split_topics(liked: csr_array) -> list[np.ndarray]:
    """The rows of each topic. Every row is in one, and there is always at least one topic."""
    count = liked.shape[0]
    known = np.flatnonzero(np.diff(liked.indptr))
    if len(known) < 2:
        return [np.arange(count)]
    sample = known[:: -(-len(known) // MOST_CLUSTERED)]
    cosines = (liked @ liked[sample].T).toarray()
    members = _average_linkage(cosines[sample])
    members = members[:, members.mean(axis=0) >= SMALLEST_SHARE]
    if members.shape[1] < 2:
        return [np.arange(count)]
    nearest = (cosines @ (members / members.sum(axis=0))).argmax(axis=1)
    return [np.flatnonzero(nearest == topic) for topic in np.unique(nearest)]


def _average_linkage(cosines: np.ndarray) -> np.ndarray:
    """Whether each paper (row) is in each group (column)."""
    from scipy.cluster.hierarchy import fcluster, linkage  # slow to import

    distances = np.maximum(1 - cosines[np.triu_indices(len(cosines), 1)], 0)
    groups = fcluster(linkage(distances, "average"), 1 - SAME_TOPIC, "distance")
    return groups[:, None] == np.unique(groups)
