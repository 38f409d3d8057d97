"""What people have written, in the forms that the tuners compare."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from ranking.sparse import unit
from ranking.tuners import text, topics
from ranking.tuners.coauthors import code_rows


class Profiles(NamedTuple):
    """One row a person."""

    terms: csr_array  # the sum of their papers' vectors
    lengths: np.ndarray  # of `terms`, over those within the bounds on document frequency
    shares: np.ndarray  # of topics
    names: np.ndarray  # the codes of their own names
    coauthors: csr_array


class Lens(NamedTuple):
    """What one conference's papers say about terms."""

    bounded: np.ndarray  # by term: whether it is within the bounds on document frequency
    topics: np.ndarray

    def profiles(
        self, terms: csr_array, names: Sequence[int], coauthors: Sequence[Collection[int]]
    ) -> Profiles:
        return Profiles(
            terms,
            text.lengths(terms, self.bounded),
            topics.topic_shares(terms, self.topics),
            np.array(names, np.int64),
            code_rows(coauthors),
        )


def membership(members: Sequence[Collection[int]], size: int) -> csr_array:
    """A row for each group, with 1 in the column of each of its members."""
    columns = np.array([member for group in members for member in group], np.int32)
    ends = np.cumsum([0, *map(len, members)], dtype=np.int32)
    return csr_array((np.ones(len(columns), np.float32), columns, ends), (len(members), size))


class Crowd:
    """Chosen `rows` of some blocks of profiles, which are counted end to end and never copied."""

    def __init__(self, blocks: Sequence[Profiles], rows: np.ndarray) -> None:
        self.blocks, self.rows = blocks, rows
        self.starts = np.cumsum([0, *(len(block.names) for block in blocks)])

    def each(self, measure: Callable[[Profiles], np.ndarray]) -> np.ndarray:
        return np.concatenate([measure(block) for block in self.blocks])[self.rows]

    def cosines(self, mine: np.ndarray, lens: Lens) -> np.ndarray:
        query = unit(mine * lens.bounded)
        return self.each(lambda block: text.ratio(block.terms @ query, block.lengths))

    def topic_overlaps(self, mine: np.ndarray) -> np.ndarray:
        return self.each(lambda block: topics.overlap(block.shares, mine))

    def terms_of(self, people: Sequence[int] | np.ndarray) -> np.ndarray:
        """The sum of these people's vectors."""
        rows = self.rows[np.asarray(people, np.intp)]
        sums = [
            text.summed(block.terms[rows[(rows >= start) & (rows < end)] - start])
            for block, start, end in zip(self.blocks, self.starts, self.starts[1:], strict=False)
        ]
        return np.sum(sums, axis=0)

    def coauthors(self) -> csr_array:
        return vstack([block.coauthors for block in self.blocks], format="csr")[self.rows]
