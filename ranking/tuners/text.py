"""TF-IDF cosines. A body of work is the sum of its papers' vectors, each of length one."""

import numpy as np
from scipy.sparse import csr_array

from ranking.sparse import unit

RAREST, COMMONEST = 0.01, 0.5  # Relevance Tuner's bounds on document frequency


def ratio(above: np.ndarray, below: np.ndarray | float) -> np.ndarray:
    """0 where there is nothing to divide by."""
    return np.divide(above, below, out=np.zeros(above.shape, np.float32), where=below != 0)


def lengths(matrix: csr_array, kept: np.ndarray) -> np.ndarray:
    """Each row's length, over the `kept` columns."""
    return np.sqrt(matrix.power(2) @ kept.astype(np.float32))


def summed(matrix: csr_array) -> np.ndarray:
    return np.ones(matrix.shape[0], np.float32) @ matrix


def within_bounds(people: csr_array) -> np.ndarray:
    """For each term, whether between 1% and half of the people with any text use it."""
    writers = np.count_nonzero(np.diff(people.indptr))
    users = np.bincount(people.indices, minlength=people.shape[1])
    return (users >= RAREST * writers) & (users <= COMMONEST * writers)


def shared_terms(mine: np.ndarray, theirs: np.ndarray) -> list[tuple[int, float]]:
    """Columns and their products, largest first. The products sum to the cosine."""
    products = unit(mine) * unit(theirs)
    columns = np.flatnonzero(products)
    return [(c, float(products[c])) for c in columns[np.argsort(-products[columns])].tolist()]
