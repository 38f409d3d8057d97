"""Reading documents once, and keeping their text on disk as tokens."""

from collections.abc import Iterable, Iterator, Mapping
from typing import IO

import numpy as np
from more_itertools import chunked
from scipy.sparse import csr_array, vstack

from ranking.documents import Document
from ranking.matching import Matcher
from ranking.tokens import Tokeniser, Tokens
from ranking.weighting import Tally

BATCH = 1000  # papers; a batch's arrays stay near the processor's cache


# The index's arrays with one value a paper: the field of `Document`, and the type.
PAPER_ARRAYS = {
    "keys": ("key", "int64"),
    "published": ("published", "datetime64[D]"),
    "arrived": ("arrived", "int64"),
    "works": ("work", "int64"),
}


class Tokenised:
    def __init__(
        self,
        documents: Iterable[Document],
        tallies: Mapping[str, Tally],
        scratch: IO[bytes],
    ) -> None:
        self.size = 0
        self._scratch = scratch
        self._batches: list[tuple[int, np.ndarray]] = []  # where in the file, and field lengths
        tokeniser = Tokeniser()
        columns = {name: [np.zeros(0, kind)] for name, (_, kind) in PAPER_ARRAYS.items()}
        for batch in chunked(documents, BATCH):
            tokens = tokeniser.tokenise(batch)
            self._batches.append((scratch.tell(), tokens.lengths))
            scratch.write(tokens.spellings.data)
            for tally in tallies.values():
                tally.add(batch)
            for name, (field, kind) in PAPER_ARRAYS.items():
                columns[name].append(np.array([getattr(paper, field) for paper in batch], kind))
            self.size += len(batch)
        self.papers = {name: np.concatenate(parts) for name, parts in columns.items()}
        self.lexicon = tokeniser.finish()

    def batches(self, most_papers: int | None = None) -> Iterator[Tokens]:
        """Every batch, or as many as hold `most_papers`, spread evenly."""
        count = len(self._batches)
        taken = count if most_papers is None else min(count, most_papers // BATCH)
        for number in range(taken):
            start, lengths = self._batches[number * count // taken]
            self._scratch.seek(start)
            yield Tokens(np.frombuffer(self._scratch.read(4 * lengths.sum()), np.int32), lengths)

    def count(self, matcher: Matcher) -> list[csr_array]:
        return [matcher.count(tokens, self.lexicon) for tokens in self.batches()]


def stack(parts: list[csr_array], columns: int) -> csr_array:
    """One matrix of all the parts' rows; there may be no parts."""
    return vstack([csr_array((0, columns), dtype=np.float32), *parts], format="csr")
