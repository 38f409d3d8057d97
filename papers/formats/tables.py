"""Rows of a CSV, TSV or xlsx file as people save them, by the columns that the caller wants."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from typing import IO

from common.errors import Refusal
from common.spreadsheets import unguarded
from papers.formats.delimited import SEPARATORS, loose_cells, split_rows
from papers.formats.limits import LONGEST_RECORD, too_long, within_limit
from papers.formats.members import decoded
from papers.formats.recognition import refuse_other_formats
from papers.formats.unpacking import Workbook, uploaded_members
from papers.formats.workbooks import visible_sheets
from papers.records import Skipped

# Each wanted column, with the headings that it goes by, best first.
Columns = Mapping[str, Sequence[str]]

HEADER_WITHIN = 30  # lines
_TOTAL = re.compile(r"\s*(?:grand |sub-?)?totals?:?\s*", re.IGNORECASE)
_NUMBER = re.compile(r"[\d\s.,]*")


@dataclass(frozen=True, slots=True)
class Row:
    position: str
    cells: dict[str, str]  # every wanted column; "" where it is empty or not there


class NoHeader(Refusal):
    def __init__(self, required: Collection[str]) -> None:
        names = " or ".join(f"“{name}”" for name in required)
        super().__init__(f"The table needs a row of headings with a column named {names}.")


def read_table(
    file: IO[bytes], columns: Columns, required: Collection[str]
) -> tuple[list[Row], list[Skipped]]:
    """An upload's rows under the header, which must name at least one of the `required` columns."""
    rows = within_limit(_rows(file, columns, required), "rows")
    return [r for r in rows if isinstance(r, Row)], [r for r in rows if isinstance(r, Skipped)]


def _rows(file: IO[bytes], columns: Columns, required: Collection[str]) -> Iterator[Row | Skipped]:
    for member in uploaded_members(file):
        if isinstance(member, Workbook):
            yield from workbook_rows(member, columns, required)
        else:
            refuse_other_formats(member.head, "Use CSV, TSV or xlsx.")
            yield from text_rows(decoded(member.lines()), columns, required)
            member.check_complete()


def find_header(
    lines: Sequence[str], columns: Columns, required: Collection[str]
) -> tuple[_Header, int, str] | None:
    """The line and separator that give the most wanted columns: a title may stand above them."""
    candidates = [
        (header, index, separator)
        for index, line in enumerate(lines[:HEADER_WITHIN])
        for separator in SEPARATORS
        if (header := _Header(loose_cells(line[:20_000], separator), columns)).has_any(required)
    ]
    return max(candidates, key=lambda found: found[0].fit, default=None)


def text_rows(
    lines: Iterable[str], columns: Columns, required: Collection[str]
) -> Iterator[Row | Skipped]:
    rest = iter(lines)
    head = list(islice(rest, HEADER_WITHIN))
    if not (found := find_header(head, columns, required)):
        raise NoHeader(required)
    header, index, separator = found
    body = chain(head[index + 1 :], rest)
    return header.rows(split_rows(body, index + 2, separator, len(header.headings)))


def workbook_rows(
    workbook: Workbook, columns: Columns, required: Collection[str]
) -> Iterator[Row | Skipped]:
    """The rows of every visible sheet that has such a header."""
    tables = []
    for name, rows in visible_sheets(workbook).items():
        head = list(islice(rows, HEADER_WITHIN))
        headers = [(_Header(cells, columns), index) for index, (_, cells) in enumerate(head)]
        if headers := [found for found in headers if found[0].has_any(required)]:
            header, index = max(headers, key=lambda found: found[0].fit)
            tables.append((name, header, chain(head[index + 1 :], rows)))
    if not tables:
        raise NoHeader(required)
    for name, header, rows in tables:
        sheet = f"sheet “{name}”, " if len(tables) > 1 else ""
        yield from header.rows((f"{sheet}row {number}", cells) for number, cells in rows)


class _Header:
    def __init__(self, cells: Sequence[str], columns: Columns) -> None:
        self.headings = [_heading(cell) for cell in cells]
        places = {heading: place for place, heading in reversed(list(enumerate(self.headings)))}
        self.places = {
            name: [places[alias] for alias in map(_heading, aliases) if alias in places]
            for name, aliases in columns.items()
        }
        self.fit = sum(map(bool, self.places.values()))

    def has_any(self, names: Collection[str]) -> bool:
        return any(self.places[name] for name in names)

    def rows(self, rows: Iterable[tuple[str, list[str]] | Skipped]) -> Iterator[Row | Skipped]:
        for row in rows:
            if isinstance(row, Skipped):
                yield row
                continue
            position, cells = row
            if _is_a_total(cells):
                yield Skipped(position, "It is a row of totals.")
            elif any(map(str.strip, cells)) and not self._is_repeated(cells):
                found = {name: _first_filled(cells, places) for name, places in self.places.items()}
                is_too_long = sum(map(len, found.values())) > LONGEST_RECORD
                yield too_long(position) if is_too_long else Row(position, found)

    def _is_repeated(self, cells: list[str]) -> bool:
        return len(cells) == len(self.headings) and all(
            len(cell) < 200 and _heading(cell) == heading
            for cell, heading in zip(cells, self.headings, strict=True)
        )


def _first_filled(cells: list[str], places: list[int]) -> str:
    for place in places:
        if place < len(cells) and (text := cells[place].strip()):
            return unguarded(text)
    return ""


@lru_cache(maxsize=256)
def _heading(text: str) -> str:
    return re.sub(r"[\W_]", "", text[:200].casefold())


def _is_a_total(cells: list[str]) -> bool:
    """A spreadsheet's own last row: the word, and otherwise only numbers."""
    words = list(islice((cell for cell in cells if not _NUMBER.fullmatch(cell)), 2))
    return len(words) == 1 and bool(_TOTAL.fullmatch(words[0]))
