"""The two to four terms that explain one paper.

Terms are drawn, not just taken from the top, so that a page offers many different terms to act
on: the explanation-action trade-off of Lee et al.'s LIMEADE.
"""

import math
import random
from collections.abc import Iterable, Sequence

from ranking.scoring import Contribution, by_size

FEWEST, MOST = 2, 4
# A step down of less than this share of the largest contribution counts as level.
LEVEL = 0.08


def local_terms(terms: Sequence[Contribution], gamma: float, seed: int) -> list[Contribution]:
    """Draws from `terms` (largest first) with probability proportional to contribution^gamma."""
    positive = [term for term in terms if term.value > 0]
    top = _distinct(positive, MOST + 1)
    count = _count_before_plateau([term.value for term in top])
    if math.isinf(gamma):
        return top[:count]
    # An exponential race: each term finishes at its rate, and the first home are the draw.
    draw = random.Random(seed).expovariate
    race = sorted(positive, key=lambda term: math.log(draw(1)) - gamma * math.log(term.value))
    drawn = _distinct(race, count)
    # A phrase drawn first can rule out so many of its words that too few terms are left.
    return sorted(drawn, key=by_size) if len(drawn) >= len(top[:count]) else top[:count]


def _count_before_plateau(values: list[float]) -> int:
    padded = values + [0.0] * (MOST + 1 - len(values))
    steps = (n for n in range(FEWEST, MOST + 1) if padded[n - 1] - padded[n] > LEVEL * padded[0])
    return max(steps, default=FEWEST)


def _distinct(terms: Sequence[Contribution], count: int) -> list[Contribution]:
    by_name = {term.name: term for term in terms}
    return [by_name[name] for name in distinct_names(by_name, count)]


def distinct_names(names: Iterable[str], count: int) -> list[str]:
    """The first `count` names of which none is part of another, as "social" of "social media"."""
    chosen: dict[str, set[str]] = {}
    for name in names:
        words = set(name.split())
        if not any(words <= other or other <= words for other in chosen.values()):
            chosen[name] = words
            if len(chosen) == count:
                break
    return list(chosen)
