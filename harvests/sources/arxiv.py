"""arXiv: OAI-PMH for whole categories, and the query API for papers named by id."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, timedelta
from functools import partial

import requests
from django.conf import settings
from lxml import etree
from more_itertools import chunked

from harvests.sources.http import UNREADABLE, Service, ServiceError, Setback, fetch, refused
from harvests.sources.pages import LostToken, Page
from papers.formats.snapshot import arxiv_date, arxiv_record
from papers.records import Record
from papers.text import one_line

# One pace covers both interfaces. The query API has been seen to throttle with 406.
ARXIV = Service("arXiv", gap=timedelta(seconds=3), busy_statuses=(406, 429))
EARLIEST_DAY = date(2005, 9, 16)  # OAI-PMH refuses an earlier `from`
IDS_A_QUERY = 100

# XML forbids these, and one in an abstract would block its page for good.
_CONTROL_BYTES = bytes(set(range(32)) - set(b"\t\n\r"))

Element = etree._Element


def list_records(oai_set: str, since: date, token: str = "") -> Page:
    """A page of the papers that were added or changed on or after `since`, oldest change first."""
    # Only arXivRaw has the date of the first version.
    opening = {"metadataPrefix": "arXivRaw", "set": oai_set, "from": str(max(since, EARLIEST_DAY))}
    params = {"verb": "ListRecords", **({"resumptionToken": token} if token else opening)}
    return fetch(ARXIV, settings.ARXIV_OAI_URL, params, _read_listing)


def _read_listing(reply: requests.Response) -> Page:
    if not reply.ok:
        raise refused(ARXIV, reply)
    return parse_listing(reply.content)


def parse_listing(body: bytes) -> Page:
    root = _parse(body, "OAI-PMH")
    if not (listed := arxiv_date(_text(root, "responseDate"))):
        raise Setback(UNREADABLE)
    if (error := root.find("{*}error")) is not None:
        match error.get("code"):
            case "noRecordsMatch":
                return Page([], 0, "", listed)
            case "badResumptionToken":
                raise LostToken
            case code:
                raise ServiceError(f"arXiv refused the request ({code}). {_text(root, 'error')}")
    if (listing := root.find("{*}ListRecords")) is None:
        raise Setback(UNREADABLE)
    entries = listing.findall("{*}record")
    records = []
    for entry in entries:
        # A deleted record has no metadata. Its paper stays, since readers may have rated it.
        if (raw := entry.find("{*}metadata/{*}arXivRaw")) is not None:
            with suppress(ValueError):
                records.append(_raw_record(raw, _text(entry, "header/{*}datestamp")))
    reached = arxiv_date(_text(entries[-1], "header/{*}datestamp")) if entries else None
    token = _text(listing, "resumptionToken")
    return Page(records, len(entries) - len(records), token, listed, reached)


def _raw_record(raw: Element, datestamp: str) -> Record:
    keys = ("id", "title", "abstract", "authors", "categories", "doi", "journal-ref")
    versions = [
        {"version": version.get("version"), "created": _text(version, "date")}
        for version in raw.findall("{*}version")
    ]
    fields = {key: _text(raw, key) for key in keys}
    return arxiv_record({**fields, "versions": versions, "update_date": datestamp})


def papers_by_id(arxiv_ids: Iterable[str]) -> Iterator[Record]:
    """The newest version of each paper. Ids that arXiv does not know are left out."""
    for chunk in chunked(dict.fromkeys(arxiv_ids), IDS_A_QUERY):
        yield from _query(chunk)


class _MalformedId(Exception):
    """One id that arXiv cannot read spoils the whole query."""


def _query(arxiv_ids: list[str]) -> Iterator[Record]:
    start, total = 0, len(arxiv_ids)
    while arxiv_ids and start < total:
        params = {"id_list": ",".join(arxiv_ids), "start": str(start)}
        read = partial(_read_feed, arxiv_ids=arxiv_ids, start=start)
        try:
            entries, total = fetch(
                ARXIV, settings.ARXIV_API_URL, {**params, "max_results": IDS_A_QUERY}, read
            )
        except _MalformedId as malformed:
            arxiv_ids = [each for each in arxiv_ids if each != str(malformed)]
            continue
        start += len(entries)
        yield from filter(None, entries)


def _read_feed(
    reply: requests.Response, arxiv_ids: list[str], start: int
) -> tuple[list[Record | None], int]:
    if reply.status_code == 400:
        complaint = _text(_parse(reply.content, "feed"), "entry/{*}summary")
        if named := set(complaint.split()).intersection(arxiv_ids):
            raise _MalformedId(named.pop())
        raise refused(ARXIV, reply, complaint)
    if not reply.ok:
        raise refused(ARXIV, reply)
    entries, total = parse_feed(reply.content)
    if not entries and start < total:
        raise Setback("sent an empty page in place of the papers it promised")
    return entries, min(total, len(arxiv_ids))


def parse_feed(body: bytes) -> tuple[list[Record | None], int]:
    """Each entry's record (None if it is unusable), and how many entries all pages have."""
    feed = _parse(body, "feed")
    if not (total := _text(feed, "totalResults")).isdecimal():
        raise Setback(UNREADABLE)
    return [_entry_record(entry) for entry in feed.findall("{*}entry")], int(total)


def _entry_record(entry: Element) -> Record | None:
    categories = [*entry.findall("{*}primary_category"), *entry.findall("{*}category")]
    terms = [category.get("term", "") for category in categories]
    fields = {
        "id": _text(entry, "id"),
        "title": _text(entry, "title"),
        "abstract": _text(entry, "summary"),
        "authors": [_text(author, "name") for author in entry.findall("{*}author")],
        # MSC and ACM classes, such as "68T05" and "I.2.6", can come as categories too.
        "categories": [term for term in terms if term[:1].islower()],
        "doi": _text(entry, "doi"),
        "journal-ref": _text(entry, "journal_ref"),
        "versions": [{"version": "v1", "created": _text(entry, "published")}],
        "update_date": _text(entry, "updated"),
    }
    try:
        return arxiv_record(fields)
    except ValueError:
        return None


def _parse(body: bytes, root_name: str) -> Element:
    """Strictly: a parser that recovered would take half a page for the last one."""
    with suppress(etree.XMLSyntaxError):
        root = etree.fromstring(
            body.translate(None, _CONTROL_BYTES), etree.XMLParser(resolve_entities=False)
        )
        if etree.QName(root).localname == root_name:
            return root
    raise Setback(UNREADABLE)


def _text(element: Element, path: str) -> str:
    return one_line(element.findtext("{*}" + path) or "")
