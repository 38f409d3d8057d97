"""Counting records as they are stored, and indexing them before the last one is in."""

import time
from collections import Counter

from harvests.models import Intake
from papers.indexing import update_index
from papers.upsert import Status

FAULT = "Whypaper met an error that it did not expect. The server's log has the details."

SECONDS_BETWEEN_UPDATES = 60
# Updates get slower as the corpus grows, and must not take most of a long harvest's time.
WORK_FOR_EACH_UPDATE_SECOND = 5


def tally(account: Intake, counts: Counter[Status]) -> None:
    for status, count in counts.items():
        setattr(account, status, getattr(account, status) + count)
    account.save()


class IndexKeeper:
    """Updates the index after the first batch that adds papers, and then now and again."""

    def __init__(self) -> None:
        self.next_update = time.monotonic()

    def batch_stored(self, counts: Counter[Status]) -> None:
        began = time.monotonic()
        if counts["added"] and began >= self.next_update:
            update_index()
            ended = time.monotonic()
            rest = max(SECONDS_BETWEEN_UPDATES, WORK_FOR_EACH_UPDATE_SECOND * (ended - began))
            self.next_update = ended + rest
