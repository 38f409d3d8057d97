"""The features of one source, and the tables that find them without a dictionary in memory."""

import zlib
from bisect import bisect_left
from collections.abc import Mapping
from functools import cached_property

import numpy as np

from ranking.folding import folded_words
from ranking.storage import Strings

_WORD = np.dtype("S16")  # searches compare this many bytes of a word
_FEW = 50_000  # up to here, each process keeps the names decoded once it has used them


class Features:
    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self._names = Strings(arrays["names"], arrays["name_offsets"])
        self.labels = Strings(arrays["labels"], arrays["label_offsets"])
        self._checksums, self._checksum_columns = arrays["checksums"], arrays["checksum_columns"]
        # Each word of each name and label, in order, with twice its column, plus one unless first.
        self._words, self._word_places = arrays["words"], arrays["word_places"]

    @cached_property
    def names(self) -> list[str] | Strings:
        return list(self._names) if len(self._names) <= _FEW else self._names

    def column(self, name: str) -> int | None:
        if len(self._names) <= _FEW:
            return self._columns.get(name)
        checksum, checksums = _checksum(name), self._checksums.data
        place = bisect_left(checksums, checksum)
        while place < len(checksums) and checksums[place] == checksum:
            column = int(self._checksum_columns[place])
            if self._names[column] == name:
                return column
            place += 1
        return None

    def beginning_with(self, word: str) -> tuple[np.ndarray, np.ndarray]:
        """The columns that have a word which begins so, and whether it is their first word."""
        start = word.encode()[: _WORD.itemsize]
        end = start.ljust(_WORD.itemsize, b"\xff")
        places = self._word_places[
            self._words.searchsorted(start) : self._words.searchsorted(end, "right")
        ]
        return places >> 1, (places & 1) == 0

    def arrays_with(self, added: Mapping[str, str]) -> dict[str, np.ndarray]:
        """The arrays of these features followed by new ones, given as {name: label}."""
        columns = np.arange(len(self._names), len(self._names) + len(added), dtype=np.int32)
        words, places = [], []
        for column, (name, label) in enumerate(added.items(), len(self._names)):
            for spelled in {name} if label.lower() == name else {name, label}:
                for position, word in enumerate(folded_words(spelled)):
                    words.append(word.encode())
                    places.append(2 * column + (position > 0))
        names, labels = self._names.followed_by(added), self.labels.followed_by(added.values())
        arrays = {"names": names.text, "name_offsets": names.offsets}
        arrays |= {"labels": labels.text, "label_offsets": labels.offsets}
        checksums = np.fromiter(map(_checksum, added), np.uint32, len(added))
        arrays["checksums"], arrays["checksum_columns"] = _merge(
            self._checksums, self._checksum_columns, checksums, columns
        )
        arrays["words"], arrays["word_places"] = _merge(
            self._words, self._word_places, np.array(words, _WORD), np.array(places, np.int32)
        )
        return arrays

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {name: column for column, name in enumerate(self.names)}


def _checksum(name: str) -> int:
    return zlib.crc32(name.encode(errors="replace"))


def _merge(
    keys: np.ndarray, values: np.ndarray, new_keys: np.ndarray, new_values: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    order = np.argsort(new_keys, kind="stable")
    places = keys.searchsorted(new_keys[order])
    return np.insert(keys, places, new_keys[order]), np.insert(values, places, new_values[order])


NO_FEATURES = Features(
    {
        "names": np.zeros(0, np.uint8),
        "name_offsets": np.zeros(1, np.int64),
        "labels": np.zeros(0, np.uint8),
        "label_offsets": np.zeros(1, np.int64),
        "checksums": np.zeros(0, np.uint32),
        "checksum_columns": np.zeros(0, np.int32),
        "words": np.zeros(0, _WORD),
        "word_places": np.zeros(0, np.int32),
    }
)
