"""Which arm, order of conditions and order of topics a newcomer gets.

Each newcomer takes one of the emptiest places, drawn by the study's seed. That is permuted-block
randomisation, first of the arms and then of the cells within an arm, and it refills a drop-out's
place by itself.
"""

import random
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from itertools import permutations, product
from typing import NamedTuple

from studies.design.document import Design


class Cell(NamedTuple):
    arm: str
    conditions: tuple[str, ...]
    topics: tuple[str, ...]


def cells_of(design: Design, arm: str) -> list[Cell]:
    conditions = design.arms[arm]["conditions"]
    topics = permutations(design.topics, len(conditions)) if design.topics else [()]
    return [Cell(arm, *orders) for orders in product(permutations(conditions), topics)]


def assign(design: Design, taken: Iterable[Cell], draw: random.Random) -> Cell:
    cells = Counter(taken)
    arms = Counter(cell.arm for cell in cells.elements())
    arm = min(
        design.arms, key=lambda arm: (Fraction(arms[arm], design.arms[arm]["share"]), draw.random())
    )
    within = [cell for cell in cells.elements() if cell.arm == arm]
    orders = Counter(cell.conditions for cell in within)
    topics = Counter(cell.topics for cell in within)
    return min(
        cells_of(design, arm),
        key=lambda cell: (cells[cell], orders[cell.conditions], topics[cell.topics], draw.random()),
    )
