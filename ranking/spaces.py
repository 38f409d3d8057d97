"""One source's features and their values in every paper."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csc_array, csr_array

from ranking.features import Features
from ranking.folding import folded_words
from ranking.sparse import arrays_of, parts_in
from ranking.weighting import NAMING

_CLOSEST = 50  # `find` compares this many search results with what was typed


def matrix_arrays(by_row: csr_array) -> dict[str, np.ndarray]:
    """What a `Space` needs on disk of its matrix."""
    by_column = by_row.tocsc()
    return {
        "frequency": np.diff(by_column.indptr),
        **arrays_of(by_row, "by_row"),
        **arrays_of(by_column, "by_column"),
    }


class Space(Features):
    def __init__(self, source: str, arrays: Mapping[str, np.ndarray]) -> None:
        super().__init__(arrays)
        self._name_of = NAMING[source]
        self.frequency, self.idf = arrays["frequency"], arrays["idf"]
        shape = (len(arrays["by_row.indptr"]) - 1, len(self.idf))
        self.by_row = csr_array(parts_in(arrays, "by_row"), shape)
        self.by_column = csc_array(parts_in(arrays, "by_column"), shape)
        self.by_row.has_canonical_format = self.by_column.has_canonical_format = True

    def find(self, text: str) -> int | None:
        """The column of a name, a label, or either as a person would type it."""
        if (column := self._named(text)) is not None:
            return column
        typed = folded_words(text)
        closest = self.search(text)[:_CLOSEST].tolist()
        return next((c for c in closest if folded_words(self.labels[c]) == typed), None)

    def search(self, text: str) -> np.ndarray:
        """Columns with a word that begins with each word typed.

        The very feature comes first, then those that begin as the text does, commonest first.
        """
        typed = list(dict.fromkeys(folded_words(text)))
        if not typed:
            return np.zeros(0, np.int64)
        # Plurals and hyphens are looked up in their normal form as well.
        spellings = {tuple(typed), tuple(folded_words(self._name_of(text)))} - {()}
        closeness = np.maximum.reduce([self._closeness(words) for words in spellings])
        if (exact := self._named(text)) is not None:
            closeness[exact] = 3
        columns = np.flatnonzero(closeness > 0)
        return columns[np.lexsort((-self.frequency[columns], -closeness[columns]))]

    def dot(self, columns: ArrayLike, weights: ArrayLike) -> np.ndarray:
        """Each paper's sum of weight x value over `columns`."""
        chosen = np.asarray(columns, np.intp)
        order = np.argsort(chosen)[::-1]
        chosen, matrix = chosen[order], self.by_column
        # Selecting columns would copy them, which takes longer than the product. Instead a matrix
        # over the same memory lists them last to first, so the span between two is always empty.
        view: Any = csc_array((matrix.shape[0], 2 * len(chosen)), dtype=np.float32)
        view.data, view.indices = matrix.data, matrix.indices
        view.indptr = np.zeros(2 * len(chosen) + 1, matrix.indptr.dtype)
        view.indptr[:-1:2], view.indptr[1::2] = matrix.indptr[chosen], matrix.indptr[chosen + 1]
        spread = np.zeros(2 * len(chosen), np.float32)
        spread[::2] = np.asarray(weights, np.float32)[order]
        return np.atleast_1d(view @ spread)

    def _named(self, text: str) -> int | None:
        column = self.column(text)
        return self.column(self._name_of(text)) if column is None else column

    def _closeness(self, words: tuple[str, ...]) -> np.ndarray:
        """By column: 0 unless all the words match, 2 if the first is first there too, else 1."""
        closeness = np.zeros(len(self.idf), np.int8)
        columns, first = self.beginning_with(words[0])
        closeness[columns] = 1
        closeness[columns[first]] = 2
        for word in words[1:]:
            columns, _ = self.beginning_with(word)
            earlier, closeness = closeness, np.zeros_like(closeness)
            closeness[columns] = earlier[columns]
        return closeness
