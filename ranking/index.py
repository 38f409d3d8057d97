"""An index: one immutable folder that every process memory-maps."""

from collections.abc import Collection, Iterable
from datetime import datetime
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from ranking.documents import Document
from ranking.folding import category_name
from ranking.matching import Matcher
from ranking.spaces import Space
from ranking.storage import DamagedIndex, open_folder
from ranking.tokens import Tokeniser
from ranking.weighting import LISTED, NAMING, Tally, tf_idf

__all__ = ["DamagedIndex", "Index", "Space", "Vectors"]

Vectors = dict[str, csr_array]  # by source; one row a document


class Index:
    """Raises `DamagedIndex` if the folder is missing, incomplete or from another version."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        facts, arrays = open_folder(self.path)
        self.vocabulary_id: str = facts["vocabulary_id"]
        self.vocabulary_papers: int = facts["vocabulary_papers"]
        self.keys, self.works = arrays["keys"], arrays["works"]
        self.published, self.arrived = arrays["published"], arrays["arrived"]
        self._rows_by_work, self._sorted_works = arrays["rows_by_work"], arrays["sorted_works"]
        self.spaces = {
            source: Space(source, {n.removeprefix(f"{source}."): a for n, a in arrays.items()})
            for source in NAMING
        }

    def __len__(self) -> int:
        return len(self.keys)

    def rows(self, keys: ArrayLike | Collection[int]) -> np.ndarray:
        """The row of each key, or -1 where it is absent."""
        wanted = _integers(keys)
        rows = self.keys.searchsorted(wanted)
        return np.where(self.keys.searchsorted(wanted, "right") > rows, rows, -1)

    def rows_of_works(self, works: ArrayLike | Collection[int]) -> np.ndarray:
        """The rows of every version of these works, ascending."""
        wanted = np.unique(_integers(works))
        starts = self._sorted_works.searchsorted(wanted)
        sizes = self._sorted_works.searchsorted(wanted, "right") - starts
        places = np.repeat(starts - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())
        return np.sort(self._rows_by_work[places])

    def newest_key(self, before: datetime | None = None) -> int:
        """Of the last paper to arrive, or to arrive before that moment; 0 if there is none."""
        keys = self.keys[self.arrived < before.timestamp()] if before else self.keys
        return int(keys[-1]) if len(keys) else 0

    def first_row_after(self, key: int) -> int:
        return int(self.keys.searchsorted(key, "right"))

    def in_category(self, name: str) -> np.ndarray:
        """For each paper, whether it is in the category or one below it ("cs" covers "cs.CL")."""
        space, wanted = self.spaces["categories"], f"{category_name(name)}."
        columns = [c for c in space.search(name) if f"{space.names[c]}.".startswith(wanted)]
        return space.dot(columns, np.ones(len(columns))) > 0

    def vectors_at(self, rows: ArrayLike | Collection[int]) -> Vectors:
        chosen = _integers(rows)
        return {source: space.by_row[chosen] for source, space in self.spaces.items()}

    def vectorise(self, documents: Iterable[Document]) -> Vectors:
        """Any documents, over the features that the index has."""
        documents = list(documents)
        tokeniser = Tokeniser()
        counts = {"terms": self.matcher.count(tokeniser.tokenise(documents), tokeniser.finish())}
        for source in LISTED:
            tally = Tally(source, self.spaces[source])
            tally.add(documents)
            counts[source] = tally.counts()[:, : len(self.spaces[source].idf)]
        return {
            source: tf_idf(source, counts[source], self.spaces[source].idf) for source in NAMING
        }

    @cached_property
    def matcher(self) -> Matcher:
        return Matcher.of_names(self.spaces["terms"].names)


def _integers(values: ArrayLike | Collection[int]) -> np.ndarray:
    if isinstance(values, Iterable) and not isinstance(values, np.ndarray):
        return np.fromiter(values, np.int64)
    return np.asarray(values, np.int64)
