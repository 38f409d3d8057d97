"""Every score in the product is a sum of slider × part. This is that sum, and its order."""

from collections.abc import Mapping

import numpy as np

LEFT_OUT = -np.inf  # the score of a row that must not be listed
SAMPLE_STRIDE = 16


class Blend:
    """`parts` holds one array a source, with a value for each of `size` rows."""

    def __init__(
        self, parts: Mapping[str, np.ndarray], sliders: Mapping[str, float], size: int
    ) -> None:
        self.parts = parts
        self.sliders = sliders
        self.total = np.zeros(size, np.float32)
        for source, values in parts.items():
            if sliders[source]:
                self.total += sliders[source] * values

    def parts_at(self, row: int) -> dict[str, float]:
        """The row's score by source, in the order of `parts`."""
        return {
            source: self.sliders[source] * float(values[row])
            for source, values in self.parts.items()
        }


def best_rows(scores: np.ndarray, count: int) -> np.ndarray:
    """The `count` rows of highest score, best first. Of equals, the later row comes first."""
    if count <= 0:
        return np.empty(0, np.intp)
    # The cut of a sample is never above the true cut, and spares partitioning every score.
    sample = scores[::SAMPLE_STRIDE]
    floor = np.partition(sample, -count)[-count] if count <= len(sample) else LEFT_OUT
    rows = np.flatnonzero(scores > floor)
    if len(rows) > count:
        rows = rows[scores[rows] >= np.partition(scores[rows], -count)[-count]]
    elif len(rows) < count and floor > LEFT_OUT:
        rows = np.concatenate([rows, np.flatnonzero(scores == floor)[len(rows) - count :]])
    return rows[np.lexsort((rows, scores[rows]))[::-1][:count]]


def count_listed(scores: np.ndarray) -> int:
    return int(np.count_nonzero(scores > LEFT_OUT))


def rank_among(scores: np.ndarray, score: float, row: int | None = None) -> int:
    """The place, from 1, that `best_rows` gives a score at `row`, or in a new last row."""
    later_equals = 0 if row is None else np.count_nonzero(scores[row + 1 :] == score)
    return int(np.count_nonzero(scores > score) + later_equals) + 1
