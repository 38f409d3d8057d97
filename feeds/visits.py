"""What a returning reader opens on: the papers that arrived since the last visit.

The window is chosen once, when a visit starts, and stored, so that a reload keeps it.
"""

from datetime import datetime, timedelta

import numpy as np
from django.utils import timezone

from common.outages import if_there_is_room
from feeds.models import Feed
from feeds.rankings import Ranking
from ranking.blending import best_rows

VISIT_GAP = timedelta(hours=3)
SEEN_PRECISION = timedelta(minutes=1)  # spares most page views a write
WIDER_DAYS = (3, 7, 30, 90)
# A window is wide enough once it holds this many of the feed's best papers.
ENOUGH_GOOD = 10
GOOD_SHARE, FEWEST_GOOD = 0.01, 25
VISIT_FIELDS = [
    "seen", "visit_started", "newest_this_visit", "newest_last_visit", "window_after", "window_days"
]  # fmt: skip


def note_visit(ranking: Ranking, signed_in: datetime | None, *, start_new: bool = False) -> None:
    feed, now = ranking.feed, timezone.now()
    last = feed.seen
    if start_new or not last or now - last > VISIT_GAP or (signed_in and signed_in > last):
        feed.seen = feed.visit_started = now
        feed.newest_last_visit = feed.newest_this_visit
        feed.newest_this_visit = ranking.index.newest_key()
        feed.window_after, feed.window_days = _window(ranking, now)
        with if_there_is_room():
            feed.save(update_fields=VISIT_FIELDS)
    elif now - last > SEEN_PRECISION:
        with if_there_is_room():
            Feed.objects.filter(pk=feed.pk).update(seen=now)


def arrivals_during_visit(ranking: Ranking) -> int:
    return len(ranking.index) - ranking.index.first_row_after(ranking.feed.newest_this_visit)


def window_label(feed: Feed) -> str:
    if feed.window_days:
        return f"Arrived in the last {feed.window_days} days"
    return "New since your last visit"


def _window(ranking: Ranking, now: datetime) -> tuple[int, int]:
    """The id after which the window starts (0 for everything), and its days if it was widened."""
    index, last_visit = ranking.index, ranking.feed.newest_last_visit
    if not last_visit:
        return 0, 0
    scores = ranking.scores()
    good = best_rows(scores, max(int(len(index) * GOOD_SHARE), FEWEST_GOOD))
    good_keys = index.keys[good[scores[good] > 0]]
    wider = ((index.newest_key(now - timedelta(days)), days) for days in WIDER_DAYS)
    for after, days in [(last_visit, 0), *wider]:
        if after and np.count_nonzero(good_keys > after) >= ENOUGH_GOOD:
            return after, days
    return 0, 0
