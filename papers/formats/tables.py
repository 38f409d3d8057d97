"""Rows of a CSV, TSV or xlsx file as people save them, by the columns that the caller wants."""

import csv
import io
import re
import warnings
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import IO

from common.errors import Refusal
from common.spreadsheets import unguarded
from papers.formats.recognition import is_workbook, refuse_other_formats
from papers.formats.unpacking import Document, members
from papers.records import Skipped

# Each wanted column, with the headings that it goes by, best first.
Columns = Mapping[str, Sequence[str]]

HEADER_WITHIN = 30  # lines
_SEPARATORS = ",\t;|"
csv.field_size_limit(2**26)  # Scopus puts a paper's whole bibliography in one cell


@dataclass(frozen=True, slots=True)
class Row:
    position: str
    cells: dict[str, str]  # every wanted column; "" where it is empty or not there


class NoHeader(Refusal):
    def __init__(self, required: Collection[str]) -> None:
        names = " or ".join(f"“{name}”" for name in required)
        super().__init__(f"The table needs a row of headings with a column named {names}.")


def read_rows(
    file: IO[bytes], columns: Columns, required: Collection[str], *, max_bytes: int | None = None
) -> Iterator[Row | Skipped]:
    """The rows under the header, which must name at least one of the `required` columns."""
    for member in members(file, max_bytes):
        if isinstance(member, Document) and is_workbook(member.head):
            yield from workbook_rows(member.file, columns, required)
        else:
            refuse_other_formats(member.head, "Use CSV, TSV or xlsx.")
            yield from text_rows(member.text(), columns, required)
            member.check_complete()


def text_rows(text: str, columns: Columns, required: Collection[str]) -> Iterator[Row | Skipped]:
    lines = io.StringIO(text).readlines()
    candidates = [
        (_Header(_loose_cells(line[:20_000], separator), columns), index, separator)
        for index, line in enumerate(lines[:HEADER_WITHIN])
        for separator in _SEPARATORS
    ]
    candidates = [found for found in candidates if found[0].has_any(required)]
    if not candidates:
        raise NoHeader(required)
    header, index, separator = max(candidates, key=lambda found: found[0].fit)
    return header.rows(_delimited(lines, index + 1, separator, len(header.headings)))


def workbook_rows(
    file: IO[bytes], columns: Columns, required: Collection[str]
) -> Iterator[Row | Skipped]:
    """The rows of every visible sheet that has such a header."""
    tables = []
    for name, rows in _sheets(file).items():
        headers = [
            (_Header(cells, columns), i) for i, (_, cells) in enumerate(rows[:HEADER_WITHIN])
        ]
        if headers := [found for found in headers if found[0].has_any(required)]:
            header, index = max(headers, key=lambda found: found[0].fit)
            tables.append((name, header, rows[index + 1 :]))
    if not tables:
        raise NoHeader(required)
    for name, header, rows in tables:
        sheet = f"sheet “{name}”, " if len(tables) > 1 else ""
        yield from header.rows((f"{sheet}row {number}", cells) for number, cells in rows)


class _Header:
    def __init__(self, cells: Sequence[str], columns: Columns) -> None:
        self.headings = [_heading(cell) for cell in cells]
        self.places = {
            name: [
                place
                for alias in dict.fromkeys(map(_heading, aliases))
                for place, heading in enumerate(self.headings)
                if heading == alias
            ]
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
            position, cells = row[0], [unguarded(cell.strip()) for cell in row[1]]
            if any(cells) and not self._is_repeated(cells):
                cells += [""] * (len(self.headings) - len(cells))
                found = {
                    name: next((cells[place] for place in places if cells[place]), "")
                    for name, places in self.places.items()
                }
                yield Row(position, found)

    def _is_repeated(self, cells: list[str]) -> bool:
        return len(cells) == len(self.headings) and all(
            len(cell) < 200 and _heading(cell) == heading
            for cell, heading in zip(cells, self.headings, strict=True)
        )


def _heading(text: str) -> str:
    return re.sub(r"[\W_]", "", text[:200].casefold())


def _delimited(
    lines: list[str], start: int, separator: str, width: int
) -> Iterator[tuple[str, list[str]] | Skipped]:
    while start < len(lines):
        position = f"line {start + 1}"
        cells, length = _cells(lines, start, separator, width)
        if cells is None:
            yield Skipped(position, "A quote on this line is not closed.")
        elif width == 1 and len(cells) > 1:  # with one column, nothing needed quotes
            yield position, [lines[start]]
        elif "".join(cells[width:]).strip():
            counts = f"It has {len(cells)} cells under {width} headings"
            yield Skipped(position, f"{counts}. Put quotes around text that holds “{separator}”.")
        else:
            yield position, cells
        start += length


def _cells(
    lines: list[str], start: int, separator: str, width: int
) -> tuple[list[str] | None, int]:
    """The row that begins at `start` and its number of lines. A broken row takes only one."""
    rest = (lines[index] for index in range(start, len(lines)))
    reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        cells = next(reader)
    except csv.Error:
        line = lines[start]
        if line.count('"') % 2:
            return None, 1
        # Some programs never quote, so that a title may well begin with a quotation.
        plain = line.split(separator)
        is_plain = len(plain) == width and not any(cell.strip().endswith('"') for cell in plain)
        return plain if is_plain else _loose_cells(line, separator), 1
    # A stray quote further down may have closed an open one. Prose has a space after its commas.
    between_cells = re.compile(rf"{re.escape(separator)}(?! )")
    taken = lines[start : start + reader.line_num]
    if len(taken) > 1 and all(len(between_cells.findall(line)) >= width - 1 > 0 for line in taken):
        return None, 1
    return cells, len(taken)


def _loose_cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line.rstrip("\n")], delimiter=separator, skipinitialspace=True))


def _sheets(file: IO[bytes]) -> dict[str, list[tuple[int, list[str]]]]:
    import openpyxl  # slow to import

    sheets = {}
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and such that it leaves out
            for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # some programs state a wrong size
                    sheets[sheet.title] = [
                        (number, ["" if value is None else str(value) for value in values])
                        for number, values in enumerate(sheet.iter_rows(values_only=True), 1)
                        if any(values)
                    ]
    except Exception as error:  # openpyxl lets through whatever a damaged part raises
        raise Refusal("The workbook is damaged. Save it again as xlsx or CSV.") from error
    return sheets
