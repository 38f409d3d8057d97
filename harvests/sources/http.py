"""The one way out to other services: identified, paced, patient, and shut when offline."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any
from urllib.parse import quote

import orjson
import requests
from django.conf import settings
from django.utils import timezone
from django.utils.http import parse_http_date_safe

from common.errors import Unavailable
from common.locks import exclusively
from harvests.models import Pace
from papers.records import Record

ATTEMPTS = 3
TIMEOUT_SECONDS = (10, 120)  # to connect, and between two pieces of a reply
FIRST_BACKOFF = timedelta(seconds=2)
LONGEST_SLEEP = timedelta(seconds=60)
# A wait past this is more likely a fault than a wish, and nothing else would lift it.
LONGEST_PAUSE = timedelta(days=1)
RETRY_LATER = timedelta(minutes=5)
UNREADABLE = "sent a reply that was cut off or unreadable"


class ServiceError(Unavailable):
    """`retry_at` is when asking again may help; it is None when asking again cannot."""

    def __init__(self, message: str, retry_at: datetime | None = None) -> None:
        super().__init__(message)
        self.retry_at = retry_at
        self.records: Sequence[Record] = ()  # what a look-up had found before it failed

    @classmethod
    def passing(cls, message: str) -> ServiceError:
        return cls(message, timezone.now() + RETRY_LATER)


class Unreachable(ServiceError):
    """No answer at all, so other requests to the service would fare no better."""


class Setback(Exception):
    """A reply that is worth asking for again. The message goes after the service's name."""

    def __init__(self, message: str, wait: timedelta | None = None) -> None:
        super().__init__(message)
        self.wait = wait


class _NoConnection(Setback):
    pass


@dataclass
class Service:
    name: str
    # The gap after each request. Requests never overlap, whichever process or machine sends them.
    gap: timedelta
    busy_statuses: tuple[int, ...] = (429,)
    most_bytes: int | None = None  # of a reply, unpacked; for a host that anyone may have named

    def screen(self, reply: requests.Response) -> None:
        """Sees each reply first. A service overrides this to raise errors of its own."""


def fetch[T](
    service: Service,
    url: str,
    params: Mapping[str, str | int],
    read: Callable[[requests.Response], T],
    *,
    key: str = "",
) -> T:
    """GETs `url` and returns `read(reply)`, which may raise Setback to have it sent again.

    Call it outside any transaction: other processes must see the pace at once.
    """
    if settings.OFFLINE:
        raise ServiceError(f"This site is offline, so it does not contact {service.name}.")
    headers = {"User-Agent": user_agent(), **({"Authorization": f"Bearer {key}"} if key else {})}
    with exclusively(f"service-{service.name}"):
        pace, _ = Pace.objects.get_or_create(service=service.name)
        for attempt in range(ATTEMPTS):
            _wait_for(pace)
            _hold(pace, service.gap)  # in case this process dies before the reply
            wait, reason = service.gap, ""
            try:
                return read(_get(service, url, params, headers))
            except Setback as setback:
                last, reason = setback, f"{service.name} {setback}."
                asked = FIRST_BACKOFF * 2**attempt if setback.wait is None else setback.wait
                wait = max(wait, asked)
            finally:
                _hold(pace, wait, reason)
    error = Unreachable if isinstance(last, _NoConnection) else ServiceError
    raise error(pace.reason, max(pace.not_before, timezone.now() + RETRY_LATER))


def user_agent() -> str:
    contact = quote(settings.CONTACT.strip(), safe="@:/+?=&%# ") or "self-hosted"
    return f"WhypaperBot/1.0 ({contact}) {requests.utils.default_user_agent()}"


def retry_after(reply: requests.Response) -> timedelta | None:
    value = reply.headers.get("Retry-After", "").strip()
    if value.isdecimal():
        return timedelta(seconds=min(float(value), LONGEST_PAUSE.total_seconds()))
    if moment := parse_http_date_safe(value):
        return min(timedelta(seconds=moment - time.time()), LONGEST_PAUSE)
    return None


def json_object(reply: requests.Response) -> dict[str, Any]:
    with suppress(orjson.JSONDecodeError):
        if isinstance(body := orjson.loads(reply.content), dict):
            return body
    raise Setback(UNREADABLE)


def refused(service: Service, reply: requests.Response, detail: str = "") -> ServiceError:
    message = f"{service.name} refused the request (HTTP {reply.status_code}). {detail}"
    return ServiceError(message.strip())


def _get(
    service: Service, url: str, params: Mapping[str, str | int], headers: dict[str, str]
) -> requests.Response:
    # The library's own messages are left out, since they can quote an address or a header.
    hooks = {"response": partial(_read_within_limit, service)}  # redirects have bodies too
    try:
        reply = requests.get(url, params, headers=headers, timeout=TIMEOUT_SECONDS, hooks=hooks)
    except requests.exceptions.SSLError:
        raise _NoConnection("could not be reached over a trusted connection") from None
    except requests.ConnectionError:
        raise _NoConnection("could not be reached") from None
    except requests.Timeout:
        raise _NoConnection("did not answer in time") from None
    except ValueError:
        raise ServiceError(f"The address or key set for {service.name} is malformed.") from None
    except requests.RequestException:
        raise Setback(UNREADABLE) from None
    service.screen(reply)
    if reply.status_code in service.busy_statuses or reply.status_code >= 500:
        raise Setback(f"is busy or down (HTTP {reply.status_code})", retry_after(reply))
    return reply


def _read_within_limit(service: Service, reply: requests.Response, **_: Any) -> None:
    if service.most_bytes is None:
        return
    content = bytearray()
    for piece in reply.iter_content(2**16):
        content += piece
        if len(content) > service.most_bytes:
            reply.close()
            raise ServiceError(f"{service.name} sent more than {service.most_bytes / 1e6:g} MB.")
    reply._content = bytes(content)  # requests has no public way to keep what was streamed


def _wait_for(pace: Pace) -> None:
    wait = pace.not_before - timezone.now()
    if wait > LONGEST_SLEEP:
        until = timezone.localtime(pace.not_before)
        message = f"{pace.reason} It asked for a pause until {until:%H:%M %Z}."
        raise ServiceError(message.strip(), pace.not_before)
    time.sleep(max(wait.total_seconds(), 0))


def _hold(pace: Pace, wait: timedelta, reason: str = "") -> None:
    pace.not_before, pace.reason = timezone.now() + wait, reason
    pace.save()
