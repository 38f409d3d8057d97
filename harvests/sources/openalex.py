"""OpenAlex: lists of works, and the topics, institutions and authors to follow."""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple
from urllib.parse import quote

import requests
from django.conf import settings
from django.utils import timezone

from harvests.sources import http
from harvests.sources.http import Service, ServiceError, Setback
from harvests.sources.openalex_works import FIELDS, Json, short_id, work_records
from harvests.sources.pages import LostToken, Page

PAGE_SIZE = 100


class Entity(NamedTuple):
    letter: str
    path: str
    works_filter: str


ENTITIES = {
    "topic": Entity("T", "topics", "topics.id"),
    "institution": Entity("I", "institutions", "institutions.id"),
    "author": Entity("A", "authors", "authorships.author.id"),
}


class BudgetSpent(ServiceError):
    """Lists and searches are refused until midnight UTC. Single entities are still free."""


class BadRequest(ServiceError):
    pass


class OpenAlex(Service):
    def screen(self, reply: requests.Response) -> None:
        if reply.status_code == 401:
            raise ServiceError("OpenAlex does not accept the key. Check WHYPAPER_OPENALEX_KEY.")
        if reply.status_code == 400:
            raise BadRequest(str(http.refused(self, reply, _complaint(reply))))
        if reply.status_code == 429 and "Plan upgrade required" in reply.text:
            raise ServiceError(f"OpenAlex serves this only on a paid plan. {_complaint(reply)}")
        if reply.status_code == 429 and "Insufficient budget" in reply.text:
            midnight = datetime.combine(timezone.now().date() + timedelta(days=1), time(), UTC)
            advice = " A free key in WHYPAPER_OPENALEX_KEY raises it tenfold."
            message = "Today's OpenAlex budget is spent." + ("" if _key() else advice)
            raise BudgetSpent(message, midnight)


OPENALEX = OpenAlex("OpenAlex", gap=timedelta(seconds=0.05))


def get(path: str, params: Mapping[str, str | int] | None = None) -> Json | None:
    """What is at a path such as "authors/A123"; None if nothing is. Merged ids are followed."""
    url = f"{settings.OPENALEX_URL.rstrip('/')}/{quote(path, safe='/:')}"
    return http.fetch(OPENALEX, url, params or {}, _read, key=_key())


def get_list(path: str, params: Mapping[str, str | int]) -> Json:
    url = f"{settings.OPENALEX_URL.rstrip('/')}/{path}"
    return http.fetch(OPENALEX, url, params, _read_list, key=_key())


def _read(reply: requests.Response) -> Json | None:
    if reply.status_code == 404:
        return None
    if not reply.ok:
        raise http.refused(OPENALEX, reply)
    return http.json_object(reply)


def _read_list(reply: requests.Response) -> Json:
    if (body := _read(reply)) is None:
        raise http.refused(OPENALEX, reply)
    if not (isinstance(body.get("meta"), dict) and isinstance(body.get("results"), list)):
        raise Setback(http.UNREADABLE)
    return body


def _key() -> str:
    return settings.OPENALEX_KEY.strip()


def _complaint(reply: requests.Response) -> str:
    try:
        return str(http.json_object(reply).get("message", ""))[:200]
    except Setback:
        return ""


def parse_id(kind: str, text: str) -> str | None:
    """The short id, if `text` is an id of this kind or the address of its page."""
    pattern = rf"(?:\S*openalex\.org/(?:\w+/)?)?({ENTITIES[kind].letter}[0-9]{{1,12}})/?"
    match = re.fullmatch(pattern, text.strip(), re.IGNORECASE)
    return match[1].upper() if match else None


def list_works(kind: str, query: str, since: date, cursor: str = "") -> Page:
    """A page of the works published on or after `since`. `kind` is an entity's, or "search"."""
    filters = [f"from_publication_date:{since}"]
    params: dict[str, str | int] = {"cursor": cursor or "*", "per_page": PAGE_SIZE}
    if kind in ENTITIES:
        filters.append(f"{ENTITIES[kind].works_filter}:{query}")
    else:
        params["search"] = query
    try:
        body = get_list("works", {**params, "filter": ",".join(filters), "select": FIELDS})
    except BadRequest:
        if cursor:
            raise LostToken from None
        raise
    works = body["results"]
    # A filter on an id that is wrong, or was merged into another, just matches nothing.
    nothing = kind in ENTITIES and not works and not body["meta"].get("count")
    if nothing and (current := _current_id(kind, query)) != query:
        return list_works(kind, current, since, cursor)
    records = work_records(work for work in works if not work.get("is_retracted"))
    token = body["meta"].get("next_cursor") or ""
    return Page(records, len(works) - len(records), token, timezone.now().date())


def _current_id(kind: str, entity_id: str) -> str:
    if not (entity := get(f"{ENTITIES[kind].path}/{entity_id}")):
        raise ServiceError(f"OpenAlex has no {kind} {entity_id}.")
    return short_id(entity.get("id")) or entity_id
