"""The files inside gzip and zip archives, streamed and held to a limit on their unpacked size."""

import gzip
import io
import re
import shutil
import struct
import sys
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from json import detect_encoding
from pathlib import PurePosixPath
from typing import IO, Any

from common.errors import Refusal
from papers.text import one_line

CHUNK_BYTES = 64 * 1024
_GZIP, _ZIP = b"\x1f\x8b", b"PK\x03\x04"
_DAMAGE = (EOFError, OSError, zlib.error, zipfile.BadZipFile)
_OFFICE_PARTS = {"[Content_Types].xml", "mimetype", "Index/Document.iwa"}
_UNDECODED = re.compile("[\udc80-\udcff]")
_ZIP_ENTRY_HEADER = struct.Struct("<8xH16xHH")  # method, length of name, length of extras


class Damaged(Refusal):
    """An archive that breaks off. Whatever was read before this is sound."""

    def __init__(self) -> None:
        super().__init__("The archive is cut off or damaged. Download or save it again.")


class Member(io.RawIOBase):
    """One file to read, packed or not. At damage it just ends: ask `check_complete` afterwards."""

    def __init__(self, source: Any, max_bytes: int | None, name: str = "") -> None:
        self.name = name  # "" unless the archive holds several
        self._read_some = getattr(source, "read1", source.read)
        self._max_bytes, self._size, self._is_damaged = max_bytes, 0, False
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
        try:
            for line in io.TextIOWrapper(stream, detect_encoding(self.head), "surrogateescape"):
                if line.endswith("\n") or not self._is_damaged:
                    yield line
        except UnicodeError:
            self.check_complete()
            raise Refusal("The file is not text, or is cut off.") from None

    def count(self, size: int) -> None:
        self._size += size
        _check_size(self._size, self._max_bytes)

    def check_complete(self) -> None:
        if self._is_damaged:
            raise Damaged

    def _chunk(self, size: int) -> bytes:
        try:
            chunk = b"" if self._is_damaged else self._read_some(size)
        except _DAMAGE:
            self._is_damaged = True
            return b""
        self.count(len(chunk))
        return chunk


class _CutOff(Member):
    def _chunk(self, size: int) -> bytes:
        chunk = super()._chunk(size)
        self._is_damaged |= not chunk
        return chunk


class Document(Member):
    """An office document: a zip that is read in one piece. Its head lists its parts."""

    def __init__(self, archive: zipfile.ZipFile, max_bytes: int | None) -> None:
        super().__init__(io.BytesIO(_ZIP + " ".join(archive.namelist()).encode()), max_bytes)
        # Copied in small steps, since a part that is read at once may unpack past its stated size.
        self.file = io.BytesIO()
        with zipfile.ZipFile(self.file, "w") as copy:
            for name in dict.fromkeys(archive.namelist()):
                with archive.open(name) as part, copy.open(name, "w") as target:
                    shutil.copyfileobj(part, target)


def decoded(lines: Iterable[str]) -> Iterator[str]:
    """`lines`, up to one in an old encoding: a guess at which one would garble names."""
    for number, line in enumerate(lines, 1):
        if not line.isascii() and _UNDECODED.search(line):
            raise Refusal(
                f"Line {number} is not in the UTF-8 encoding. Save the file as UTF-8 "
                "(in Excel, as “CSV UTF-8” or xlsx)."
            )
        yield line


def members(file: IO[bytes], max_bytes: int | None = None) -> Iterator[Member]:
    """What `file` holds. One that is past the limit is refused before any of it is handed over."""
    if max_bytes is not None and file.seekable():
        for member in _members(file, max_bytes):
            while member.read(CHUNK_BYTES):
                pass
    return _members(file, max_bytes)


def _members(file: IO[bytes], max_bytes: int | None) -> Iterator[Member]:
    if file.seekable():
        file.seek(0)
    whole = Member(file, max_bytes)
    if whole.head.startswith(_GZIP):
        yield Member(gzip.GzipFile(fileobj=whole), max_bytes)
    elif whole.head.startswith(_ZIP):
        try:
            yield from _zipped(file if file.seekable() else io.BytesIO(whole.readall()), max_bytes)
        except (*_DAMAGE, NotImplementedError, ValueError, struct.error):
            raise Damaged from None
    else:
        yield whole


def _zipped(file: IO[bytes], max_bytes: int | None) -> Iterator[Member]:
    try:
        archive = zipfile.ZipFile(file)
    except zipfile.BadZipFile:
        yield _first_entry(file, max_bytes)
        raise
    entries = archive.infolist()
    _check_size(sum(entry.file_size for entry in entries), max_bytes)
    if any(entry.flag_bits & 1 or entry.compress_type > zipfile.ZIP_DEFLATED for entry in entries):
        raise Refusal("The zip archive has a password or an unusual compression. Unpack it first.")
    if _OFFICE_PARTS & set(archive.namelist()):
        yield Document(archive, max_bytes)
        return
    entries = [e for e in entries if e.file_size and PurePosixPath(e.filename).name[:1] != "."]
    for entry in entries:
        name = one_line(entry.filename) if len(entries) > 1 else ""
        yield Member(archive.open(entry), max_bytes, name)


def _first_entry(file: IO[bytes], max_bytes: int | None) -> Member:
    """A zip's directory is at its end, so a download that broke off is read from the front."""
    file.seek(0)
    method, name_length, extra_length = _ZIP_ENTRY_HEADER.unpack(file.read(_ZIP_ENTRY_HEADER.size))
    name = file.read(name_length)
    if method != zipfile.ZIP_DEFLATED or name.endswith((b".xml", b".rels")):
        raise Damaged
    start = file.tell() + extra_length
    left = file.seek(0, io.SEEK_END) - start
    file.seek(start)
    entry = zipfile.ZipInfo()
    entry.compress_type, entry.compress_size, entry.file_size = method, left, sys.maxsize
    return _CutOff(zipfile.ZipExtFile(file, "r", entry), max_bytes)


def _check_size(size: int, max_bytes: int | None) -> None:
    if max_bytes is not None and size > max_bytes:
        raise Refusal(f"The file holds more than the limit of {max_bytes / 2**20:.3g} MB.")
