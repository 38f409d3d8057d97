from contextlib import suppress

from advisors.cards import cards_for
from advisors.finder import Finder
from common.errors import Unavailable


def warm_up() -> None:
    """Ranks once, so that no reader pays for the tables that this fills."""
    with suppress(Unavailable):
        finder = Finder()
        weights = dict.fromkeys(finder.recommended({}, 1), 1)
        finder.recommended(weights)
        cards_for(finder, finder.rank(weights, slice(0, 1))[1])
