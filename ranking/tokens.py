"""Papers as arrays of numbered spellings, so that all later work is done in numpy."""

from array import array
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ranking.documents import Document
from ranking.words import STOP, cut, read

_CACHED_CHUNKS = 1_200_000
_END = "\0" * 4  # the number of a stop
_BASE = np.uint64(0x9E3779B97F4A7C15)


def growing_hashes(texts: Sequence[str]) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For each length in bytes: which texts are that long, and all texts' hashes so far."""
    encoded = np.array([text.encode() for text in texts], dtype=bytes)
    hashes = np.zeros(len(texts), np.uint64)
    for column in encoded.view(np.uint8).reshape(len(texts), encoded.itemsize).T:
        reaching = np.flatnonzero(column)
        hashes[reaching] = (hashes[reaching] + column[reaching]) * _BASE
        yield reaching, hashes


def hash_texts(texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Polynomial hashes and shifts: hash(a + b) is hash(a) * shift(b) + hash(b), modulo 2**64."""
    shifts = np.ones(len(texts), np.uint64)
    for reaching, hashes in growing_hashes(texts):  # noqa: B007 (the last hashes are the whole)
        shifts[reaching] *= _BASE
    return hashes, shifts


class Tokens(NamedTuple):
    """Each paper's title, then its abstract. A stop ends both, so no term runs over."""

    spellings: np.ndarray
    lengths: np.ndarray  # two a paper

    @property
    def papers(self) -> int:
        return len(self.lengths) // 2

    def fields(self) -> np.ndarray:
        """For each token, twice its paper's number, plus one in an abstract."""
        return np.repeat(np.arange(len(self.lengths), dtype=np.int32), self.lengths)


class Lexicon(NamedTuple):
    """What is known of each spelling, by its number."""

    spellings: list[str]
    hashes: np.ndarray
    shifts: np.ndarray
    kinds: np.ndarray
    hyphenated: np.ndarray  # tied to the word before


class Tokeniser(dict[str, str]):
    """Maps each chunk between white space to its spellings' numbers, cutting it only once.

    The numbers' bytes are held as a string, because strings are the quickest thing to join.
    """

    def __init__(self) -> None:
        self._numbers = {STOP: 0}

    def __missing__(self, chunk: str) -> str:
        if (bare := chunk.rstrip(",.;:)")) != chunk:  # most often a word that is known already
            packed = self[bare] + _END
        elif (bare := chunk.lstrip("(")) != chunk:
            packed = _END + self[bare]
        else:
            numbers = self._numbers
            found = [numbers.setdefault(spelling, len(numbers)) for _, _, spelling in cut(chunk)]
            packed = array("i", found).tobytes().decode("latin-1")
        self[chunk] = packed
        return packed

    def tokenise(self, documents: Sequence[Document]) -> Tokens:
        if len(self) > _CACHED_CHUNKS:
            self.clear()
        fields = [
            "".join(map(self.__getitem__, text.split())) + _END
            for document in documents
            for text in (document.title, document.abstract)
        ]
        lengths = np.fromiter(map(len, fields), np.int32, len(fields)) // len(_END)
        return Tokens(np.frombuffer("".join(fields).encode("latin-1"), np.int32), lengths)

    def finish(self) -> Lexicon:
        """Describe the spellings met so far."""
        self.clear()
        spellings = list(self._numbers)
        parts, kinds = zip(*map(read, spellings), strict=True)
        hyphenated = np.array([spelling.startswith("-") for spelling in spellings])
        return Lexicon(spellings, *hash_texts(parts), np.array(kinds, np.uint8), hyphenated)
