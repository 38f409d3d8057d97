"""What the readers who agreed to it have liked and saved."""

import time
from dataclasses import dataclass, field
from datetime import timedelta

import numpy as np
from django.db.models import QuerySet

from accounts.models import User
from feeds.models import Rating, SavedPaper
from ranking.community import Saves

# Kept for this many times as long as it took to load: at once on a small site, cheap on a large.
KEEP_FACTOR = 200
WITHDRAWAL_DELAY = timedelta(minutes=1)  # and never for longer than this


@dataclass
class _Kept:
    saves: Saves = field(default_factory=lambda: Saves([], []))
    until: float = 0


kept = _Kept()


def shared_saves() -> Saves:
    if (start := time.monotonic()) >= kept.until:
        kept.saves = _load()
        kept.until = start + min((time.monotonic() - start) * KEEP_FACTOR, WITHDRAWAL_DELAY.seconds)
    return kept.saves


def sharers() -> QuerySet[User]:
    return User.objects.filter(shares_saves=True, is_participant=False, is_active=True)


def _load() -> Saves:
    public = {"paper__owner": None}
    liked = Rating.objects.filter(feed__owner__in=sharers(), applied__in=Rating.POSITIVE, **public)
    saved = SavedPaper.objects.filter(owner__in=sharers(), **public).order_by()
    pairs = liked.values_list("feed__owner", "paper").union(saved.values_list("owner", "paper"))
    readers, keys = np.array(list(pairs), np.int64).reshape(-1, 2).T
    return Saves(readers, keys)
