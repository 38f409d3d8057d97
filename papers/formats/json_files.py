"""CSL-JSON and arXiv's snapshot, each either as one document or as JSON Lines."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import orjson

from common.errors import Refusal
from papers.formats.dates import best_date
from papers.formats.entries import OUR_SOURCE, Entry
from papers.formats.found import Found
from papers.formats.limits import LONGEST_RECORD, too_long
from papers.formats.names import full_name, listed_people, person
from papers.formats.snapshot import arxiv_record
from papers.identifiers import parse_arxiv_id
from papers.records import Record, Skipped

_SNAPSHOT_KEYS = {"authors_parsed", "update_date", "versions"}
_CSL_KEYS = {"type", "author", "issued"}
_WRAPPERS = ("items", "references", "papers", "records", "data", "results")


def is_json_lines(head: list[str]) -> bool:
    lines = [line for line in map(str.strip, head) if line]
    if not lines or "{" in lines[:2] or any(line.startswith("[") for line in lines[:2]):
        return False
    whole = [line.startswith("{") and line.endswith("}") and '":' in line for line in lines]
    return whole[0] or 2 * sum(whole) >= len(lines)


def read_lines(lines: Iterable[str]) -> Iterator[Found]:
    for number, line in enumerate(lines, 1):
        if line := line.strip().lstrip("\ufeff").removesuffix(","):
            try:
                yield from _records(orjson.loads(line), f"line {number}")
            except orjson.JSONDecodeError as error:
                yield Skipped(f"line {number}", f"It is not valid JSON ({error.msg}).")


def read_document(text: str) -> Iterator[Found]:
    try:
        document = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"The file is not valid JSON at {place} ({error.msg}).") from None
    return _records(document, "item 1")


def _records(value: Any, position: str) -> Iterator[Found]:
    if isinstance(value, dict) and "title" not in value:
        value = next((value[key] for key in _WRAPPERS if isinstance(value.get(key), list)), value)
    if isinstance(value, list) and position in ("item 1", "line 1"):
        return (partial(_record, item, f"item {n}") for n, item in enumerate(value, 1))
    return iter([partial(_record, value, position)])


def _record(item: Any, position: str) -> Record | Skipped:
    if not isinstance(item, dict):
        return Skipped(position, "It is not a JSON object.")
    try:
        if len(orjson.dumps(item)) > LONGEST_RECORD:
            return too_long(position)
    except orjson.JSONEncodeError:
        return Skipped(position, "It is nested too deeply.")
    item = {key.lower(): value for key, value in item.items()}
    if _SNAPSHOT_KEYS.isdisjoint(item) and (
        _CSL_KEYS & item.keys() or not parse_arxiv_id(_text(item.get("id")))
    ):
        return _csl_record(item, position)
    try:
        return arxiv_record(item, position)
    except ValueError as error:
        return Skipped(position, str(error))


def _csl_record(item: dict[str, Any], position: str) -> Record | Skipped:
    def first(*keys: str) -> str:
        return next((text for key in keys if (text := _text(item.get(key)))), "")

    is_ours = item.get("source") == OUR_SOURCE
    custom = item.get("custom")
    return Entry(
        position,
        title=first("title"),
        abstract=first("abstract"),
        authors=_names(item.get("author") or item.get("authors") or item.get("editor")),
        dated=best_date(first("year"), _date(item.get("issued")), first("date", "published")),
        venue=first("container-title", "event-title", "venue", "journal"),
        categories=_text(item.get("categories")) if is_ours else "",
        eprint=first("arxiv_id", "number", "archive_location"),
        doi=first("doi"),
        links=[first("url")],
        remarks=map(first, ("note", "id", "volume", "archive_location")),
        note=first("note" if is_ours else "annote"),
        read=str(custom.get("read")) if isinstance(custom, dict) else "",
        markup="none" if is_ours else "mixed",
    ).record()


def _text(value: Any) -> str:
    """Crossref wraps text in a list, and years come as numbers, from pandas with a point."""
    parts = value if isinstance(value, list) else [value]
    return " ".join(
        str(part).removesuffix(".0") if isinstance(part, float) else str(part)
        for part in parts
        if isinstance(part, str | int | float)
    )


def _names(value: Any) -> Iterable[str]:
    if isinstance(value, str):
        return listed_people(value)
    return map(_name, value if isinstance(value, list) else [value])


def _name(name: Any) -> str:
    if not isinstance(name, dict):
        return person(_text(name))
    family = [name.get(key) for key in ("dropping-particle", "non-dropping-particle", "family")]
    parts = full_name(_text(family), _text(name.get("given")), _text(name.get("suffix")))
    return _text(name.get("literal")) or parts or person(_text(name.get("name")))


def _date(issued: Any) -> str:
    match issued:
        case {"date-parts": [[_, *_] as parts, *_] | ([_, *_] as parts)} if _text(parts):
            return _text(parts)
        case {"raw": text} | {"literal": text}:
            return _text(text)
    return _text(issued)
