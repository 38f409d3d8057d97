from contextlib import suppress

from common.errors import Unavailable
from papers.corpus import current_corpus


def warm_up() -> None:
    with suppress(Unavailable):
        current_corpus().search("learning", user=None, limit=1)
