"""Papers from a table: Zotero's, Scopus's, Web of Science's, IEEE's, PubMed's or one's own."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice

from papers.formats import tables
from papers.formats.dates import best_date, puts_day_first
from papers.formats.entries import OUR_SOURCE, Entry
from papers.formats.found import Found
from papers.formats.names import listed_people
from papers.formats.tables import Row
from papers.formats.unpacking import Workbook
from papers.identifiers import parse_arxiv_id
from papers.records import Record, Skipped

COLUMNS = {
    "title": (
        "title",
        "article title",
        "document title",
        "paper title",
        "item title",
        "TI",
        "paper",
    ),
    "abstract": ("abstract", "abstract note", "AB", "summary", "description"),
    "authors": ("author full names", "authors", "author", "author(s)", "author names", "AF", "AU"),
    "year": ("year", "publication year", "PY"),
    "date": ("date", "published", "publication date", "PD"),
    "venue": ("venue", "journal", "source title", "publication title", "journal/book", "SO"),
    "categories": ("categories",),
    "arxiv_id": ("arxiv id", "arxiv", "eprint"),
    "id": ("id", "paper id"),
    "doi": ("doi", "item doi", "DI"),
    "url": ("url", "link", "article url", "pdf link"),
    "extra": ("extra", "UT"),
    "note": ("note", "notes"),
    "read": ("read",),
    "source": ("source",),
}
REQUIRED = ("title", "doi", "arxiv_id", "url")
_ROWS_THAT_SHOW_DATE_ORDER = 2000


def is_table(lines: Sequence[str], named_as_one: bool) -> bool:
    if not (found := tables.find_header(lines, COLUMNS, REQUIRED)):
        return False
    header, index, _ = found
    if named_as_one or header.fit > 2:
        return True
    # In a list, "Lee, Graph nets, arXiv, 2020" only looks like a header.
    has_year = re.search(r"\d{4}", lines[index])
    return not has_year and (header.fit > 1 or not "".join(lines[:index]).strip())


def read_text(lines: Iterable[str]) -> Iterator[Found]:
    return _records(tables.text_rows(lines, COLUMNS, REQUIRED))


def read_workbook(workbook: Workbook) -> Iterator[Found]:
    return _records(tables.workbook_rows(workbook, COLUMNS, REQUIRED))


def _records(rows: Iterator[Row | Skipped]) -> Iterator[Found]:
    first = list(islice(rows, _ROWS_THAT_SHOW_DATE_ORDER))
    day_first = puts_day_first(row.cells["date"] for row in first if isinstance(row, Row))
    for row in chain(first, rows):
        yield partial(_record, row, day_first) if isinstance(row, Row) else row


def _record(row: Row, day_first: bool | None) -> Record | Skipped:
    cells = row.cells
    is_ours = cells["source"] == OUR_SOURCE
    title_is_an_id = not is_ours and parse_arxiv_id(cells["title"])
    year, day = cells["year"], cells["date"]
    with_year = f"{day} {year}" if day[:3].isalpha() else ""  # Web of Science writes "SEP 22"
    return Entry(
        row.position,
        title="" if title_is_an_id else cells["title"],
        abstract=cells["abstract"],
        authors=cells["authors"].split(";") if is_ours else listed_people(cells["authors"]),
        dated=best_date(year, day, with_year, day_first=day_first),
        venue=cells["venue"],
        categories=cells["categories"],
        eprint=_with_zeros(cells["arxiv_id"])
        or (cells["title"] if title_is_an_id else cells["id"]),
        doi=cells["doi"],
        links=[cells["url"]],
        remarks=[cells["extra"]],
        note=cells["note"],
        read=cells["read"],
        markup="none" if is_ours else "mixed",
    ).record()


def _with_zeros(arxiv_id: str) -> str:
    """A spreadsheet takes 0704.0010 for the number 704.001; the month tells how long it was."""
    if not (parts := re.fullmatch(r"(\d{3,4})[.,](\d{1,5})", arxiv_id)):
        return arxiv_id
    month = parts[1].zfill(4)
    return f"{month}.{parts[2].ljust(5 if month >= '1501' else 4, '0')}"
