"""One file to read, packed or not: its first bytes, and its lines as text."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from json import detect_encoding
from typing import Any

from common.errors import Refusal

CHUNK_BYTES = 64 * 1024
DAMAGE = (EOFError, OSError, zlib.error, zipfile.BadZipFile)
_UNDECODED = re.compile("[\udc80-\udcff]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


class Damaged(Refusal):
    """An archive that breaks off. Whatever was read before this is sound."""

    def __init__(self) -> None:
        super().__init__("The archive is cut off or damaged. Download or save it again.")


class Member(io.RawIOBase):
    """At damage it just ends: ask `check_complete` afterwards."""

    def __init__(self, source: Any, name: str = "") -> None:
        self.name = name  # "" unless the archive holds several
        self._read_some = getattr(source, "read1", source.read)
        self._is_damaged = False
        self.head = b""
        while len(self.head) < CHUNK_BYTES and (chunk := self._chunk(CHUNK_BYTES)):
            self.head += chunk
        self._unread = self.head

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        chunk, self._unread = self._unread[: len(buffer)], self._unread[len(buffer) :]
        chunk = chunk or self._chunk(len(buffer))
        buffer[: len(chunk)] = chunk
        return len(chunk)

    def lines(self) -> Iterator[str]:
        """UTF-8, or what a byte-order mark says. Other bytes become surrogates: see `decoded`."""
        stream = io.BufferedReader(self, CHUNK_BYTES)
        lines = io.TextIOWrapper(stream, detect_encoding(self.head), "surrogateescape")
        try:
            for line in _without_decoration(lines):
                if line.endswith("\n") or not self._is_damaged:
                    yield line
        except UnicodeError:
            self.check_complete()
            raise Refusal("The file is not text, or is cut off.") from None

    def check_complete(self) -> None:
        if self._is_damaged:
            raise Damaged

    def _chunk(self, size: int) -> bytes:
        try:
            return b"" if self._is_damaged else self._read_some(size)
        except DAMAGE:
            self._is_damaged = True
            return b""


def _without_decoration(lines: Iterable[str]) -> Iterator[str]:
    """Text copied from a terminal has colours, and from Markdown lines of backticks round it."""
    is_fenced = None
    for line in lines:
        if "\x1b" in line:
            line = _TERMINAL_COLOUR.sub("", line)
        if is_fenced is None:
            is_fenced = line.startswith("```")
        yield "\n" if is_fenced and line.startswith("```") else line


def decoded(lines: Iterable[str]) -> Iterator[str]:
    """`lines`, up to one in an old encoding: a guess at which one would garble names."""
    for number, line in enumerate(lines, 1):
        if not line.isascii() and _UNDECODED.search(line):
            raise Refusal(
                f"Line {number} is not in the UTF-8 encoding. Save the file as UTF-8 "
                "(in Excel, as “CSV UTF-8” or xlsx)."
            )
        yield line
