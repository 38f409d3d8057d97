"""The cells of an xlsx workbook, as text."""

import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO, Any

from common.errors import Refusal
from papers.formats.limits import Tally, TooLarge
from papers.formats.unpacking import Workbook

_EXCELS_LAST_ROW = 2**20
_MOST_TAGS = 200_000  # in one tree: the styles and layout, a row or a shared text
_STREAMED_TREE = re.compile(rb"<(?:\w+:)?(?:row|si)\b")

NumberedRows = Iterator[tuple[int, list[str]]]


def visible_sheets(workbook: Workbook) -> dict[str, NumberedRows]:
    from openpyxl.reader.excel import ExcelReader  # slow to import

    with _reading(), warnings.catch_warnings(action="ignore"):  # of what it leaves out
        reader = ExcelReader(workbook.file, read_only=True, data_only=True, keep_links=False)
        reader.archive = _Parts(workbook.file)
        reader.read()
    sheets: list[Any] = reader.wb.worksheets
    return {s.title: _rows(s, workbook.tally) for s in sheets if s.sheet_state == "visible"}


def _rows(sheet: Any, tally: Tally | None) -> NumberedRows:
    sheet.reset_dimensions()  # some programs state a wrong size
    with _reading():
        for number, values in enumerate(islice(sheet.values, _EXCELS_LAST_ROW), 1):
            cells = ["" if value is None else str(value) for value in values]
            if tally:  # a workbook stores a text once, however many cells show it, and no gaps
                for text in filter(None, [*cells, "," * len(cells)]):
                    tally.add(text.encode())
            if any(cells):
                yield number, cells


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part raises
        raise Refusal("The workbook is damaged. Save it again as xlsx or CSV.") from error


class _Parts(zipfile.ZipFile):
    """openpyxl streams the cells through `open`, and builds trees of all that it gets by `read`."""

    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file)
        self._openings: Counter[str] = Counter()
        self._layout_tags = 0

    def open(self, name: Any, *_: Any, **__: Any) -> IO[bytes]:
        self._openings[name] += 1
        with super().open(name) as part:
            content = part.read(self.getinfo(name).file_size)  # it may unpack to more than that
        # A sheet is opened for its size and for its cells. No spreadsheet program writes entities.
        if self._openings[name] > 2 or b"<!ENTITY" in content.replace(b"\0", b""):
            raise zipfile.BadZipFile(f"{name} multiplies its content.")
        _check_tags(max(tree.count(b"<") for tree in _STREAMED_TREE.split(content)))
        return io.BytesIO(content)

    def read(self, name: Any, pwd: bytes | None = None) -> bytes:
        content = super().read(name)
        self._layout_tags += content.count(b"<")
        _check_tags(self._layout_tags)
        return content


def _check_tags(count: int) -> None:
    if count > _MOST_TAGS:
        raise TooLarge(
            f"A workbook can have at most {_MOST_TAGS:,} tags in a row, or in its styles and "
            "layout. Save the table as CSV."
        )
