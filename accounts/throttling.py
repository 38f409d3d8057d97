"""Rate limits. Each web process counts for itself, in memory, so a call costs no query."""

import threading
import time
from collections.abc import Hashable
from typing import TYPE_CHECKING

from django.conf import settings
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from common.addresses import client_address

if TYPE_CHECKING:
    from rest_framework.views import APIView

HOUR = 3600
# All that a visitor can call is the schema, which takes as long as hundreds of other calls.
VISITOR_COST = 500


class Allowance:
    """Each caller has a whole period's worth to spend at once, which comes back evenly."""

    def __init__(self, period: float) -> None:
        self.period = period
        self._whole_again_at: dict[Hashable, float] = {}
        self._swept_at = time.monotonic()
        self._lock = threading.Lock()

    def spend(self, caller: Hashable, share: float) -> float:
        """Spends that share and returns 0, or returns the seconds until it could."""
        with self._lock:
            now = time.monotonic()
            if now - self._swept_at > self.period:
                self._whole_again_at = {k: at for k, at in self._whole_again_at.items() if at > now}
                self._swept_at = now
            spent = max(self._whole_again_at.get(caller, now) - now, 0) + share * self.period
            if spent > self.period:
                return spent - self.period
            self._whole_again_at[caller] = now + spent
            return 0


_calls = Allowance(HOUR)


class ApiThrottle(BaseThrottle):
    def allow_request(self, request: Request, view: APIView) -> bool:
        if not (limit := settings.API_CALLS_AN_HOUR):
            return True
        if request.user.is_authenticated:
            self._wait = _calls.spend(request.user.pk, 1 / limit)
        else:
            self._wait = _calls.spend(client_address(request), min(VISITOR_COST / limit, 1))
        return not self._wait

    def wait(self) -> float:
        return self._wait
