"""The few term changes that would lift a paper to the top of a feed.

A score is linear in each weight, so every trial is exact and costs one column.
"""

import numpy as np

from ranking.blending import LEFT_OUT, best_rows, rank_among
from ranking.scoring import Scorer
from ranking.steering import TOP_RATING, tenths

MOST_CHANGES = 5
RAISE_CANDIDATES, LOWER_CANDIDATES = 12, 6
# The paper must lead by more than the rounding of a sum of float32 values.
MARGIN = 1e-4


class _Trial:
    """The feed's scores under the ratings tried so far."""

    def __init__(self, scorer: Scorer, listed: np.ndarray, row: int) -> None:
        self.scorer = scorer
        self.terms, self.factor = scorer.index.spaces["terms"], scorer.factor("terms")
        self.weights = dict(scorer.weights["terms"])
        self.row, self.own = row, float(scorer.scores[row])
        self.rivals = listed.copy()
        self.rivals[row] = LEFT_OUT

    def rank(self) -> int:
        return rank_among(self.rivals, self.own - MARGIN)

    def set(self, name: str, weight: float) -> None:
        rows, values = self.scorer.entries("terms", name)
        gains = (weight - self.weights.get(name, 0)) * self.factor * values
        self.rivals[rows] += gains
        self.own += float(gains[rows == self.row].sum())
        self.weights[name] = weight

    def rank_if(self, name: str, weight: float) -> int:
        before = self.weights.get(name, 0)
        self.set(name, weight)
        rank = self.rank()
        self.set(name, before)
        return rank


def term_changes(scorer: Scorer, listed: np.ndarray, row: int, top: int) -> dict[str, int] | None:
    """New ratings, in tenths, that put `row` among the `top` of the `listed` scores.

    Greedy, so None means that this search found none. Each change is as small as it can be.
    """
    trial, original = _Trial(scorer, listed, row), scorer.weights["terms"]
    changes: dict[str, int] = {}
    while (rank := trial.rank()) > top:
        options = [(trial.rank_if(n, r / TOP_RATING), n, r) for n, r in _options(trial, top)]
        if len(changes) == MOST_CHANGES or not options or min(options)[0] >= rank:
            return None
        _, name, rating = min(options)
        changes[name] = rating
        trial.set(name, rating / TOP_RATING)
    for name, rating in reversed(list(changes.items())):
        weight = original.get(name, 0)
        if trial.rank_if(name, weight) <= top:
            del changes[name]
        else:
            step = 1 if rating else -1
            milder = range(tenths(weight) + step, rating, step)
            enough = (r for r in milder if trial.rank_if(name, r / TOP_RATING) <= top)
            changes[name] = next(enough, rating)
            weight = changes[name] / TOP_RATING
        trial.set(name, weight)
    return changes


def _options(trial: _Trial, top: int) -> list[tuple[str, int]]:
    """Raising what the paper has more of than the leaders, and lowering what they have more of."""
    leaders = trial.terms.by_row[best_rows(trial.rivals, top)]
    lead = trial.terms.by_row[[trial.row]].toarray()[0] - leaders.sum(0) / max(leaders.shape[0], 1)
    names = [(trial.terms.names[column], lead[column]) for column in np.flatnonzero(lead).tolist()]
    gains = [(more * (1 - trial.weights.get(n, 0)), n) for n, more in names if more > 0]
    losses = [(-more * trial.weights.get(n, 0), n) for n, more in names if more < 0]
    return [
        (name, rating)
        for found, count, rating in (
            (gains, RAISE_CANDIDATES, TOP_RATING),
            (losses, LOWER_CANDIDATES, 0),
        )
        for gain, name in sorted(found, reverse=True)[:count]
        if gain > 0
    ]
