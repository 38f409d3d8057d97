"""What keeps the reading of a file within bounds of time and memory."""

import re
from collections.abc import Iterator
from itertools import islice

from django.conf import settings

from common.errors import Refusal
from papers.records import Skipped

LONGEST_RECORD = 1_000_000  # characters; a paper with 15,000 authors takes a third of that
MOST_PACKED_FILES = 10_000
_PIECES_A_MEGABYTE = 100_000  # real exports of the largest size use up to three quarters
# Each starts a line, cell, field, name, value, tag or formula, which costs far more than a letter.
_PIECE_SIGNS = b"\r\n\t,;|{[(<\\$~#^"
_PACKED_FILE = re.compile(b"PK\x01\x02")
_BIBTEX_BLOCK = re.compile(rb"@[A-Za-z]*[ \t]*[{(]")
# Lines that surely open a record, in the formats whose records are slow even to find.
_OPENING = re.compile(
    rb"\n(?:TY  - |PT [A-Z]\r?(?=\n)|[ \t]{0,8}@(?!(?i:string|comment|preamble))[A-Za-z]+\{)"
)


class TooLarge(Refusal):
    """An upload that is past a limit."""


def within_limit[T](stream: Iterator[T], noun: str = "records") -> list[T]:
    items = list(islice(stream, settings.MAX_UPLOAD_RECORDS))
    if next(stream, None):
        raise _too_many(noun)
    return items


def _too_many(noun: str) -> TooLarge:
    return TooLarge(f"An upload can have at most {settings.MAX_UPLOAD_RECORDS:,} {noun}.")


def too_long(position: str) -> Skipped:
    return Skipped(position, f"A record can have at most {LONGEST_RECORD:,} characters.")


class Tally:
    """Holds an upload to its limits by counting signs, which is far quicker than parsing it."""

    def __init__(self) -> None:
        self._size = self._pieces = 0
        self._marks = dict.fromkeys((_OPENING, _BIBTEX_BLOCK, _PACKED_FILE), 0)
        self._end = b"\n"  # of the last content, since a sign may lie across two

    def add(self, content: bytes) -> None:
        self._size += len(content)
        megabytes = settings.MAX_UPLOAD_BYTES / 2**20
        if self._size > settings.MAX_UPLOAD_BYTES:
            raise TooLarge(f"The file holds more than the limit of {megabytes:.3g} MB.")
        end, joined = self._end, self._end + content
        self._end = joined[-32:]
        for mark in self._marks:
            self._marks[mark] += len(mark.findall(joined)) - len(mark.findall(end))
        if self._marks[_OPENING] > settings.MAX_UPLOAD_RECORDS:
            raise _too_many("records")
        if self._marks[_BIBTEX_BLOCK] > (blocks := 2 * settings.MAX_UPLOAD_RECORDS):
            raise _too_many(f"records, and {blocks:,} BibTeX blocks of any kind")
        if self._marks[_PACKED_FILE] > MOST_PACKED_FILES:
            raise TooLarge(f"A zip archive can hold at most {MOST_PACKED_FILES:,} files.")
        self._pieces += len(content) - len(content.translate(None, _PIECE_SIGNS))
        self._pieces += content.count(b"/>") - content.count(b"\r\n")
        if self._pieces > (most := megabytes * _PIECES_A_MEGABYTE):
            raise TooLarge(
                f"The file holds more than {most:,.0f} lines, cells, fields and names, "
                f"which is all that the limit of {megabytes:.3g} MB allows."
            )
