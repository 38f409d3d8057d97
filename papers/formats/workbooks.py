"""The cells of an xlsx workbook, as text."""

import warnings
from itertools import islice
from typing import Any

from common.errors import Refusal
from papers.formats.unpacking import Document

_EXCELS_LAST_ROW = 2**20

NumberedRows = list[tuple[int, list[str]]]


def visible_sheets(document: Document) -> dict[str, NumberedRows]:
    import openpyxl  # slow to import

    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and such that it leaves out
            book = openpyxl.load_workbook(document.file, read_only=True, data_only=True)
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return {sheet.title: _rows(sheet, document) for sheet in sheets}
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part raises
        raise Refusal("The workbook is damaged. Save it again as xlsx or CSV.") from error


def _rows(sheet: Any, document: Document) -> NumberedRows:
    sheet.reset_dimensions()  # some programs state a wrong size
    rows = []
    for number, values in enumerate(islice(sheet.values, _EXCELS_LAST_ROW), 1):
        cells = ["" if value is None else str(value) for value in values]
        # A workbook stores a text once, however many cells show it.
        document.count(len(cells) + sum(map(len, cells)))
        if any(cells):
            rows.append((number, cells))
    return rows
