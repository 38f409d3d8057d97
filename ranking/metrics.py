"""Measures of how good a ranking is, and of how sure a comparison is."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike


class Interval(NamedTuple):
    estimate: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.estimate:.3f}× ({self.low:.2f}–{self.high:.2f})"


def ndcg(ranking: Sequence[int] | np.ndarray, relevant: Collection[int], depth: int = 20) -> float:
    """Normalised discounted cumulative gain: 1 when relevant papers fill the top, 0 with none."""
    wanted = set(relevant)
    if not wanted:
        return 0.0
    discounts = 1 / np.log2(np.arange(depth) + 2)
    hits = [place for place, paper in enumerate(ranking[:depth]) if paper in wanted]
    return float(discounts[hits].sum() / discounts[: len(wanted)].sum())


def paired_ratio(ours: ArrayLike, theirs: ArrayLike, resamples: int = 10_000) -> Interval:
    """The ratio of two means over the same independent cases, with a 95% bootstrap interval."""
    pairs = np.array([ours, theirs], dtype=float)
    cases = pairs.shape[1]
    drawn = np.random.default_rng(0).integers(cases, size=(resamples, cases))
    with np.errstate(divide="ignore", invalid="ignore"):  # a resample may be all zeros
        low, high = np.nanquantile(pairs[0, drawn].sum(1) / pairs[1, drawn].sum(1), [0.025, 0.975])
    return Interval(float(pairs[0].sum() / pairs[1].sum()), float(low), float(high))
