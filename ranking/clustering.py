"""The topics of a library. Ward's method cuts it too finely, then like pieces are joined again."""

import numpy as np
from scipy.sparse import csr_array

from ranking.index import Space
from ranking.local_terms import distinct_names
from ranking.sparse import grouping, unit_rows

FEWEST_PAPERS = 3  # in a topic; a large library's topics need more
MOST_TOPICS = 12
PIECES = 24
SAMPLE_SIZE = 1_500  # Ward's method needs every pair, so a large library is cut on a sample
# Two groups are one topic if their centres have this cosine. Chosen on mixtures of reading lists.
SAME_TOPIC = 0.45
ROUNDS = 4
PHRASE_BOOST = 3  # "anomaly detection" is a better name than "anomaly, detection"


def find_topics(vectors: csr_array, count: int | None = None) -> list[np.ndarray]:
    """The rows of each topic: largest topic first, most typical row first.

    `count` asks for that many topics, if there are papers enough. An empty row is in no topic.
    """
    rows = np.flatnonzero(np.diff(vectors.indptr))
    if not len(rows):
        return []
    papers = unit_rows(vectors[rows])
    labels = _reassigned(papers, _pieces(papers))
    while (joined := _join_closest(papers, labels, count)) is not None:
        labels = _reassigned(papers, joined, rounds=1)
    labels = _reassigned(papers, labels)
    fit = _closeness(papers, labels)[np.arange(len(rows)), labels]
    order = np.argsort(-fit, kind="stable")
    topics = [rows[order[labels[order] == label]] for label in range(labels.max() + 1)]
    return sorted(topics, key=len, reverse=True)


def topic_terms(
    space: Space, vectors: csr_array, topics: list[np.ndarray], count: int
) -> list[list[str]]:
    """Labels of the terms that set each topic apart from the others."""
    centres = np.array([vectors[rows].sum(axis=0) / len(rows) for rows in topics])
    named = []
    for centre in centres:
        weights = centre - (centres.sum(axis=0) - centre) / max(len(topics) - 1, 1)
        best = np.argsort(-weights, kind="stable")[: 10 * count]
        columns = sorted(
            best[weights[best] > 0].tolist(),
            key=lambda c: -weights[c] * (PHRASE_BOOST if " " in space.names[c] else 1),
        )
        labels = {space.names[c]: space.labels[c] for c in columns}
        named.append([labels[name] for name in distinct_names(labels, count)])
    return named


def _pieces(papers: csr_array) -> np.ndarray:
    """A first label for each paper, or -1 outside the sample."""
    from scipy.cluster.hierarchy import fcluster, ward  # slow to import
    from scipy.spatial.distance import squareform

    size = papers.shape[0]
    if size < 2 * FEWEST_PAPERS:
        return np.zeros(size, int)
    sample = np.sort(np.random.default_rng(0).permutation(size)[:SAMPLE_SIZE])
    cosines = (papers[sample] @ papers[sample].T).toarray()
    distances = np.sqrt(np.maximum(2 - 2 * squareform(cosines, checks=False), 0))
    labels = np.full(size, -1)
    pieces = min(PIECES, size // FEWEST_PAPERS)
    labels[sample] = fcluster(ward(distances), pieces, "maxclust") - 1
    return labels


def _sums(papers: csr_array, labels: np.ndarray) -> csr_array:
    rows = np.flatnonzero(labels >= 0)
    return grouping(labels[rows], rows, (labels.max() + 1, len(labels))) @ papers


def _closeness(papers: csr_array, labels: np.ndarray) -> np.ndarray:
    """Each paper's cosine with each group. It is left out of its own, or it would never leave."""
    sums = _sums(papers, labels).toarray()
    products = papers @ sums.T
    squares = np.tile((sums**2).sum(axis=1), (len(labels), 1))
    own = np.flatnonzero(labels >= 0), labels[labels >= 0]
    squares[own] += 1 - 2 * products[own]
    products[own] -= 1
    return products / np.sqrt(np.maximum(squares, 1))


def _reassigned(papers: csr_array, labels: np.ndarray, rounds: int = ROUNDS) -> np.ndarray:
    """Moves each paper to its closest group, and dissolves the groups that are left too small."""
    fewest = max(FEWEST_PAPERS, len(labels) ** 0.5 / 2)
    for _ in range(rounds):
        closeness = _closeness(papers, labels)
        sizes = np.bincount(closeness.argmax(axis=1))
        kept = np.flatnonzero(sizes >= min(fewest, sizes.max()))
        labels = closeness[:, kept].argmax(axis=1)
    return labels


def _join_closest(papers: csr_array, labels: np.ndarray, count: int | None) -> np.ndarray | None:
    """The labels with the two most alike groups made one, or None if none should be."""
    sizes = np.bincount(labels)
    if len(sizes) <= (count or 1):
        return None
    sums = _sums(papers, labels)
    products = (sums @ sums.T).toarray()
    # Without each paper's product with itself, a centre's length does not depend on its size.
    lengths = np.sqrt(np.maximum((products.diagonal() - sizes) / (sizes - 1), 1e-6) * sizes)
    cosines = np.triu(products / np.outer(lengths, lengths) + 1e-9, 1)
    if not count and cosines.max() < SAME_TOPIC and len(sizes) <= MOST_TOPICS:
        return None
    first, second = np.unravel_index(cosines.argmax(), cosines.shape)
    return np.unique(np.where(labels == second, first, labels), return_inverse=True)[1]
