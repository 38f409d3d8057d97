"""An OpenAlex work as a record. Almost any of its fields can be null."""

import html
import re
from collections.abc import Iterable
from datetime import date
from typing import Any

from papers.identifiers import parse_arxiv_id, parse_doi, web_url
from papers.latex import readable
from papers.records import Record
from papers.text import one_line

Json = dict[str, Any]

FIELDS = (
    "id,doi,title,publication_date,updated_date,authorships,primary_location,locations,"
    "abstract_inverted_index,is_retracted"
)
PLACEHOLDER_AUTHORS = {"A9999999999", "A5317838346"}  # unassigned, deleted

# Publishers' markup. Only known tags go, so that "n<k and k>2" stays as it is.
_INLINE_TAG = re.compile(
    r"</?(?:i|b|u|em|strong|italic|bold|su[bp]|inf|scp?|tt|span|inline-formula|tex(?:-math)?"
    r"|(?:mml|jats):[\w-]+)(?:\s+[\w:-]+=\"[^\"]*\")*\s*/?>",
    re.IGNORECASE,
)
_BREAK_TAG = re.compile(r"</?(?:p|br|h[1-6]|jats:(?:p|title|sec))\s*/?>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w+;")


def work_record(work: Json) -> Record | None:
    """None for a work without a title."""
    if not (title := _plain(work.get("title"))):
        return None
    place = work.get("primary_location") or {}
    links = [each.get("landing_page_url") for each in work.get("locations") or ()]
    arxiv_ids = (parse_arxiv_id(link) for link in [work.get("doi"), *links] if link)
    doi = parse_doi(work.get("doi") or "") or ""
    authors = [author for each in work.get("authorships") or () if (author := _author(each))[0]]
    author_ids = tuple(author_id for _, author_id in authors)
    published = _day(work.get("publication_date"))
    return Record(
        title=title,
        abstract=_plain(abstract_text(work.get("abstract_inverted_index") or {})),
        authors=tuple(name for name, _ in authors),
        author_ids=author_ids if any(author_ids) else (),
        published=published,
        # A work of which only the year is known is dated 1 January.
        date_precision="year" if published and published.month == published.day == 1 else "day",
        arxiv_id=next(filter(None, arxiv_ids), ("", 0))[0],
        updated=_day(work.get("updated_date")),
        doi="" if parse_arxiv_id(doi) else doi,
        openalex_id=short_id(work.get("id")),
        venue=_plain((place.get("source") or {}).get("display_name")),
        url=web_url(place.get("landing_page_url") or ""),
    )


def abstract_text(positions_by_word: dict[str, list[int]]) -> str:
    placed = sorted((at, word) for word, positions in positions_by_word.items() for at in positions)
    return " ".join(word for _, word in placed)


def short_id(url: str | None) -> str:
    return (url or "").rpartition("/")[2]


def _author(authorship: Json) -> tuple[str, str]:
    author = authorship.get("author") or {}
    author_id, name = short_id(author.get("id")), author.get("display_name")
    if author_id in PLACEHOLDER_AUTHORS:
        author_id = name = ""
    name = one_line(name or authorship.get("raw_author_name") or "")
    return name, author_id or short_id(author.get("orcid"))


def _plain(text: str | None) -> str:
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text or "")
    return readable(_INLINE_TAG.sub("", _BREAK_TAG.sub(" ", text)))


def _day(text: str | None) -> date | None:
    try:
        return date.fromisoformat((text or "")[:10])
    except ValueError:
        return None


def work_records(works: Iterable[Json]) -> list[Record]:
    return [record for work in works if (record := work_record(work))]
