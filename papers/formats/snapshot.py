"""A record of arXiv's bulk snapshot, whose pieces the harvests share."""

from contextlib import suppress
from datetime import date
from typing import Any

from papers.formats.dates import parse_date
from papers.formats.names import arxiv_authors, full_name, people
from papers.identifiers import arxiv_month, parse_arxiv_id, parse_doi
from papers.latex import readable
from papers.records import Record
from papers.text import one_line


def arxiv_record(entry: Any, position: str = "") -> Record:
    """The record for a dict with the snapshot's keys, which are also those of OAI's arXivRaw.

    Only `id` and `title` are needed. Raises ValueError with the reason if there can be no record.
    """
    if not isinstance(entry, dict):
        raise ValueError("It is not a JSON object.")
    if not (identifier := parse_arxiv_id(_text(entry, "id"))):
        raise ValueError(f"It has no arXiv id (its id is “{one_line(_text(entry, 'id'))[:40]}”).")
    if not (title := readable(_text(entry, "title"))):
        raise ValueError("It has no title.")
    arxiv_id, version = identifier
    versions = _versions(entry)
    spelled = _text(entry, "update_date")
    updated = arxiv_date(spelled)
    if spelled and not updated:
        raise ValueError(
            f"Its update_date, “{one_line(spelled)[:40]}”, is unclear. Use YYYY-MM-DD."
        )
    published, precision = _first_submitted(arxiv_id, versions.get(1), updated)
    return Record(
        title=title,
        abstract=readable(_text(entry, "abstract")),
        authors=_authors(entry),
        published=published,
        date_precision=precision,
        categories=tuple(dict.fromkeys(one_line(_text(entry, "categories")).split())),
        arxiv_id=arxiv_id,
        version=max([version, *versions]),
        updated=updated,
        doi=parse_doi(_text(entry, "doi")) or "",
        venue=readable(_text(entry, "journal-ref")),
        position=position,
    )


def arxiv_date(text: str) -> date | None:
    """The day of a date such as arXiv writes, in ISO 8601 or RFC 2822."""
    with suppress(ValueError):  # by far the commonest, and quick
        return date.fromisoformat(text)
    day, precision = parse_date(text)
    return day if precision == "day" else None


def _first_submitted(arxiv_id: str, first: date | None, updated: date | None) -> tuple[date, str]:
    if first:
        return first, "day"
    month = arxiv_month(arxiv_id)
    # A later `updated` is the day of a revision, which would pass an old paper off as new.
    if updated and updated.replace(day=1) == month:
        return updated, "day"
    return month, "month"


def _text(entry: dict[str, Any], key: str) -> str:
    value = entry.get(key)
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return (", " if key == "authors" else " ").join(value)
    raise ValueError(f"Its “{key}” is not text.")


def _versions(entry: dict[str, Any]) -> dict[int, date | None]:
    try:
        return {
            int(version["version"].removeprefix("v")[:3]): arxiv_date(_text(version, "created"))
            for version in entry.get("versions") or ()
        }
    except AttributeError, KeyError, TypeError, ValueError:
        raise ValueError("Its “versions” is not a list of versions with their dates.") from None


def _authors(entry: dict[str, Any]) -> tuple[str, ...]:
    match entry.get("authors_parsed"):
        case [[str(), *_], *_] as parsed:
            with suppress(TypeError):  # items past the third are affiliations
                names = people(full_name(*filter(None, parts[:3])) for parts in parsed)
                if "\\" not in "".join(names):
                    return names
    return arxiv_authors(_text(entry, "authors"))
