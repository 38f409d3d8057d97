"""Small operations on matrices, mostly sparse ones."""

from collections.abc import Iterator, Mapping

import numpy as np
from scipy.sparse import csc_array, csr_array

_PARTS = ("data", "indices", "indptr")


def grouping(groups: np.ndarray, members: np.ndarray, shape: tuple[int, int]) -> csr_array:
    """The matrix that sums the rows named in `members` by their `groups`."""
    places = (groups.astype(np.int32), members.astype(np.int32))
    return csr_array((np.ones(len(groups), np.float32), places), shape=shape)


def row_of_entries(matrix: csr_array) -> np.ndarray:
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def squared_lengths(matrix: csr_array) -> np.ndarray:
    return np.bincount(row_of_entries(matrix), matrix.data**2, matrix.shape[0])


def scaled_rows(matrix: csr_array, factors: np.ndarray) -> csr_array:
    data = matrix.data * np.repeat(factors.astype(np.float32), np.diff(matrix.indptr))
    return csr_array((data, matrix.indices, matrix.indptr), shape=matrix.shape)


def unit_rows(matrix: csr_array) -> csr_array:
    return scaled_rows(matrix, 1 / np.sqrt(squared_lengths(matrix).clip(1e-12)))


def place_in_run(ascending: np.ndarray) -> np.ndarray:
    """For each value, how many equal ones come before it."""
    places = np.arange(len(ascending))
    starts = np.diff(ascending, prepend=ascending[:1] - 1) != 0
    return places - np.maximum.accumulate(places * starts)


def largest_in_rows(matrix: csr_array, count: int) -> csr_array:
    """Each row's `count` largest positive entries, which are stored largest first."""
    positive = matrix.data > 0
    rows, columns = row_of_entries(matrix)[positive], matrix.indices[positive]
    values = matrix.data[positive].astype(np.float32)
    # Positive floats are in the order of their bits, so one sort of integers does for two keys.
    order = np.argsort((rows.astype(np.int64) << 32) - values.view(np.int32), kind="stable")
    kept = order[place_in_run(rows) < count]
    ends = np.searchsorted(rows[kept], np.arange(matrix.shape[0] + 1)).astype(np.int32)
    return csr_array((values[kept], columns[kept].astype(np.int32), ends), shape=matrix.shape)


def entries(matrix: csr_array, row: int) -> tuple[np.ndarray, np.ndarray]:
    """One row's columns and values, far quicker than by slicing the matrix."""
    span = slice(matrix.indptr[row], matrix.indptr[row + 1])
    return matrix.indices[span], matrix.data[span]


def in_parts(matrix: csr_array, rows: int = 20_000) -> Iterator[csr_array]:
    """Bounds the memory that a product takes. A matrix without rows is one part."""
    return (matrix[start : start + rows] for start in range(0, matrix.shape[0] or 1, rows))


def arrays_of(matrix: csr_array | csc_array, name: str) -> dict[str, np.ndarray]:
    """A matrix as named arrays, for storing."""
    return {f"{name}.{part}": getattr(matrix, part) for part in _PARTS}


def parts_in(arrays: Mapping[str, np.ndarray], name: str) -> tuple[np.ndarray, ...]:
    """What `arrays_of` stored, as scipy takes it back without copying."""
    return tuple(arrays[f"{name}.{part}"] for part in _PARTS)


def unit(vectors: np.ndarray) -> np.ndarray:
    """A dense vector, or each row, at length one. Zeros stay zeros."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return (vectors / lengths.clip(1e-12)).astype(np.float32)
