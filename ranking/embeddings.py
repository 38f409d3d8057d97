"""Papers' embeddings in one file, which a job writes while every process memory-maps it."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

Keys = Sequence[int] | np.ndarray

_STORED = np.dtype("<i2")  # half the size of float32, and far quicker to widen than float16
_ONE = 32_767


class Embeddings:
    """A paper's place in the file is its key, and a hole means that it is not embedded yet.

    The file starts with the vectors' width. It belongs to one model and can always be deleted.
    """

    def __init__(self, path: Path) -> None:
        self.path = path

    def vectors(self, keys: Keys) -> np.ndarray:
        """A float32 row a key: of unit length, or all zeros for a paper that is not embedded."""
        return self._stored(keys) * np.float32(1 / _ONE)

    def missing(self, keys: Keys) -> list[int]:
        """Those of the keys that are not embedded, in the order given."""
        return np.asarray(keys, np.int64)[~self._stored(keys).any(axis=1)].tolist()

    def write(self, keys: Keys, vectors: np.ndarray) -> None:
        """Store rows of unit length. One process writes at a time."""
        if not len(keys):
            return
        rows = (vectors * _ONE).round().astype(_STORED)
        if (width := self._table().shape[1]) not in (0, rows.shape[1]):
            raise ValueError(f"{self.path} holds vectors of {width} numbers, not {rows.shape[1]}.")
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.touch()
        with self.path.open("r+b", buffering=0) as file:
            file.write(np.array(rows.shape[1], _STORED).tobytes())
            for key, row in zip(keys, rows, strict=True):
                file.seek(_STORED.itemsize + int(key) * row.nbytes)
                file.write(row.tobytes())

    def forget(self, keys: Keys) -> None:
        """For papers that were deleted or whose text has changed."""
        held = sorted({int(key) for key in keys} - set(self.missing(keys)))
        self.write(held, np.zeros((len(held), self._table().shape[1])))

    def _stored(self, keys: Keys) -> np.ndarray:
        table, wanted = self._table(), np.asarray(keys, np.int64)
        if not len(table):
            return np.zeros((len(wanted), table.shape[1]), _STORED)
        rows = table.take(wanted, axis=0, mode="clip")
        rows[wanted >= len(table)] = 0
        return rows

    def _table(self) -> np.ndarray:
        if not self.path.exists() or (file := self.path.stat()).st_size < _STORED.itemsize:
            return np.zeros((0, 0), _STORED)
        return _mapped(self.path, file.st_ino, file.st_size)


@lru_cache(maxsize=1)
def _mapped(path: Path, _inode: int, size: int) -> np.ndarray:
    """Kept until the file is resized or replaced: a new map pays a page fault for each paper."""
    numbers = np.asarray(np.memmap(path, _STORED, "r", shape=size // _STORED.itemsize))
    width = int(numbers[0])
    return numbers[1 : 1 + (len(numbers) - 1) // width * width].reshape(-1, width)
