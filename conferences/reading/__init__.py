"""Organisers' files, read whole before anything is stored."""

from collections.abc import Collection
from itertools import islice
from typing import IO

from django.conf import settings

from common.errors import Refusal
from papers.formats.tables import Columns, Row, read_rows
from papers.records import Skipped

LONGEST_NAME = 300


def table(
    file: IO[bytes], columns: Columns, required: Collection[str]
) -> tuple[list[Row], list[Skipped]]:
    most = settings.MAX_UPLOAD_RECORDS
    stream = read_rows(file, columns, required, max_bytes=settings.MAX_UPLOAD_BYTES)
    rows = list(islice(stream, most + 1))
    if len(rows) > most:
        raise Refusal(f"A programme or attendee list can have at most {most:,} rows.")
    return [r for r in rows if isinstance(r, Row)], [r for r in rows if isinstance(r, Skipped)]


def given(cell: str) -> str:
    """The cell, unless it is a way of saying that there is nothing yet."""
    blanks = ("n/a", "#n/a", "na", "none", "null", "nan", "tba", "tbc", "tbd")
    return cell if any(map(str.isalnum, cell)) and cell.lower() not in blanks else ""
