"""Wikipedia's Action API: pages by title, and a search."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

import requests
from django.conf import settings

from harvests.sources import http

# Wikimedia allows 200 requests a minute to a client that gives a contact, and 10 to others.
IDENTIFIED_GAP, ANONYMOUS_GAP = timedelta(seconds=0.4), timedelta(seconds=6.5)
MOST_TITLES = 20  # extracts in one reply
MOST_CONTINUATIONS = 100
_EVERYTHING = {
    "prop": "extracts|links|categories|pageprops|info",
    "inprop": "url",
    "ppprop": "disambiguation",
    "exintro": 1,
    "explaintext": 1,
    "plnamespace": 0,
    "pllimit": "max",
    "clshow": "!hidden",
    "cllimit": "max",
    "redirects": 1,
}


@dataclass
class Page:
    title: str
    url: str = ""
    summary: str = ""
    links: list[str] = field(default_factory=list)
    categories: list[str] = field(default_factory=list)
    is_article: bool = True

    def add(self, part: Mapping[str, Any]) -> None:
        self.url = self.url or part.get("fullurl", "")
        self.summary = self.summary or part.get("extract", "")
        self.links += [link["title"] for link in part.get("links", ())]
        self.categories += [each["title"].partition(":")[2] for each in part.get("categories", ())]
        flags = {*part, *part.get("pageprops", ())}
        if flags & {"missing", "invalid", "disambiguation"} or part.get("ns"):
            self.is_article = False


def pages(titles: Sequence[str]) -> dict[str, Page]:
    """The articles among them, by the title that was asked for. Redirects are followed."""
    found: dict[str, Page] = {}
    renamed: dict[str, dict[str, str]] = {"normalized": {}, "redirects": {}}
    onward: dict[str, Any] = {}
    for _ in range(MOST_CONTINUATIONS if titles else 0):
        body = _query({**_EVERYTHING, "titles": "|".join(titles), **onward})
        query = body.get("query", {})
        for kind, names in renamed.items():
            names |= {step["from"]: step["to"] for step in query.get(kind, ())}
        for part in query.get("pages", ()):
            found.setdefault(part["title"], Page(part["title"])).add(part)
        if not (onward := body.get("continue", {})):
            break
    normal = {title: renamed["normalized"].get(title, title) for title in titles}
    final = {title: found.get(renamed["redirects"].get(n, n)) for title, n in normal.items()}
    return {title: page for title, page in final.items() if page and page.is_article}


def search(text: str, count: int) -> list[str]:
    body = _query({"list": "search", "srsearch": text, "srlimit": count, "srprop": ""})
    return [hit["title"] for hit in body.get("query", {}).get("search", ())]


def _query(params: Mapping[str, Any]) -> dict[str, Any]:
    gap = IDENTIFIED_GAP if settings.CONTACT.strip() else ANONYMOUS_GAP
    service = http.Service("Wikipedia", gap)

    def read(reply: requests.Response) -> dict[str, Any]:
        if not reply.ok:
            raise http.refused(service, reply)
        body = http.json_object(reply)
        error = body.get("error", {})
        if error.get("code") in ("ratelimited", "maxlag"):
            raise http.Setback("is busy", http.retry_after(reply))
        if error:
            raise http.refused(service, reply, str(error.get("info", ""))[:200])
        return body

    base: dict[str, Any] = {"action": "query", "format": "json", "formatversion": 2}
    return http.fetch(service, settings.WIKIPEDIA_URL, {**base, **params}, read)
