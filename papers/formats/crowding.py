"""BibTeX and JSON are parsed in one piece, so far too many records must be noticed beforehand."""

import re
from collections.abc import Iterable, Iterator

from common.errors import Refusal

_BIBTEX_BLOCK = re.compile(r"@\w*[ \t]*[{(]")
# Generous, since whoever takes the records holds them to the exact limit.
_BLOCKS_A_RECORD, _JSON_MARKS_A_RECORD = 2, 150


class TooManyRecords(Refusal):
    def __init__(self, most: int) -> None:
        super().__init__(f"An import can have at most {most:,} records. Split it in parts.")


def bibtex_within(lines: Iterable[str], most: int | None) -> Iterator[str]:
    blocks = 0
    for line in lines:
        for _ in _BIBTEX_BLOCK.finditer(line) if "@" in line else ():
            if most and (blocks := blocks + 1) > most * _BLOCKS_A_RECORD:
                raise TooManyRecords(most)
        yield line


def json_within(lines: Iterable[str], most: int | None) -> Iterator[str]:
    marks = 0
    for line in lines:
        if most and (marks := marks + sum(map(line.count, "{[,"))) > most * _JSON_MARKS_A_RECORD:
            raise TooManyRecords(most)
        yield line
