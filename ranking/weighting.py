"""From papers to counts, and from counts to TF-IDF."""

from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array

from ranking.documents import Document
from ranking.features import NO_FEATURES, Features
from ranking.folding import author_name, category_name
from ranking.words import term_name

# How each source's features are named. Those after "terms" are lists that a `Document` carries.
NAMING: dict[str, Callable[[str], str]] = {
    "terms": term_name,
    "authors": author_name,
    "categories": category_name,
}
LISTED = ("authors", "categories")


# These were set by nDCG@20 on the reading lists.
IDF_POWER = 0.7
# A phrase weighs less the more of its words are terms too, for those count the same mention.
PHRASE_WEIGHTS = (1.2, 0.9, 0.6)
# A paper is scaled as if it had this many further terms. Otherwise one with few terms would
# outscore better papers on a single match.
UNSEEN_TERMS = 10


def inverse_frequency(frequency: np.ndarray, papers: int) -> np.ndarray:
    return (1 + np.log((1 + papers) / (1 + frequency))).astype(np.float32)


def term_idf(weights: Mapping[str, float], plain_idf: np.ndarray) -> np.ndarray:
    """The factor of each term's column, given its weight in the vocabulary by name."""

    def weight(name: str) -> float:
        words = name.split()
        also_terms = sum(word in weights for word in words)
        return weights[name] * (PHRASE_WEIGHTS[min(also_terms, 2)] if len(words) > 1 else 1)

    return plain_idf**IDF_POWER * np.fromiter(map(weight, weights), np.float32)


def tf_idf(source: str, counts: csr_array, idf: np.ndarray) -> csr_array:
    """Turn counts, in place, into sqrt(count) x IDF, in rows whose length is at most one."""
    values = np.sqrt(counts.data, out=counts.data)
    values *= idf[counts.indices]
    sizes = np.diff(counts.indptr)
    starts, sizes = counts.indptr[:-1][sizes > 0], sizes[sizes > 0]
    padding = 1 + UNSEEN_TERMS / sizes if source == "terms" else 1
    lengths = np.sqrt(np.add.reduceat(values * values, starts) * padding, dtype=np.float32)
    values /= np.repeat(lengths, sizes)
    return counts


class Tally:
    """Papers' authors or categories. Names that are not `known` get the next free columns."""

    def __init__(self, source: str, known: Features = NO_FEATURES) -> None:
        self.added: dict[str, str] = {}  # name: label
        self.source, self._known = source, known
        self._by_name: dict[str, int] = {}
        self._by_spelling: dict[str, int] = {}
        self._columns, self._ends = array("i"), array("i", [0])

    def add(self, documents: Iterable[Document]) -> None:
        by_spelling, name_of = self._by_spelling, NAMING[self.source]
        for document in documents:
            spellings: Sequence[str] = getattr(document, self.source)
            for written in spellings:
                if written not in by_spelling:
                    by_spelling[written] = self.admit(name_of(written), written)
            self._columns.extend(sorted({by_spelling[written] for written in spellings} - {-1}))
            self._ends.append(len(self._columns))

    def admit(self, name: str, label: str) -> int:
        """The name's column, or -1 if it has no letters."""
        column = self._known.column(name) if name else -1
        if column is not None:
            return column
        # Of the spellings of one name, the first is shown, until one comes with its accents.
        if name not in self.added or (self.added[name].isascii() and not label.isascii()):
            self.added[name] = label
        return self._by_name.setdefault(name, len(self._known.labels) + len(self._by_name))

    def counts(self) -> csr_array:
        shape = (len(self._ends) - 1, len(self._known.labels) + len(self.added))
        ones = np.ones(len(self._columns), np.float32)
        return csr_array((ones, np.array(self._columns), np.array(self._ends)), shape=shape)
