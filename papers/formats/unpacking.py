"""The files inside gzip and zip archives, streamed."""

import gzip
import io
import struct
import sys
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import PurePosixPath
from typing import IO

from common.errors import Refusal
from papers.formats.limits import Tally
from papers.formats.members import CHUNK_BYTES, DAMAGE, Damaged, Member
from papers.text import one_line

_GZIP, _ZIP = b"\x1f\x8b", b"PK\x03\x04"
_OFFICE_PARTS = {"[Content_Types].xml", "mimetype", "Index/Document.iwa"}
_ZIP_ENTRY_HEADER = struct.Struct("<8xH16xHH")  # method, length of name, length of extras


class _CutOff(Member):
    def _chunk(self, size: int) -> bytes:
        chunk = super()._chunk(size)
        self._is_damaged |= not chunk
        return chunk


class Workbook(Member):
    """An xlsx file: a zip that is read in one piece."""

    def __init__(self, file: IO[bytes], archive: zipfile.ZipFile) -> None:
        super().__init__(io.BytesIO())
        self.file = file
        self.parts = _opened(archive, archive.infolist())
        self.tally: Tally | None = None  # for an upload's cells, which can outgrow its parts


def uploaded_members(file: IO[bytes]) -> Iterator[Member]:
    """The `members` of an upload. One that is past a limit is refused before any is handed over."""
    file.seek(0)
    _count([Member(file)])
    with suppress(Damaged):  # told below, after what is sound
        _count(members(file))
    for member in members(file):
        if isinstance(member, Workbook):
            _count(member.parts)
            member.tally = Tally()
        yield member


def _count(files: Iterable[Member]) -> None:
    tally = Tally()
    for member in files:
        while chunk := member.read(CHUNK_BYTES):
            tally.add(chunk)


def members(file: IO[bytes]) -> Iterator[Member]:
    """The files in an archive, or else `file` itself."""
    if file.seekable():
        file.seek(0)
    whole = Member(file)
    if whole.head.startswith(_GZIP):
        yield Member(gzip.GzipFile(fileobj=io.BufferedReader(whole)))
    elif whole.head.startswith(_ZIP):
        yield from _zipped(file if file.seekable() else io.BytesIO(whole.readall()))
    else:
        yield whole


def _zipped(file: IO[bytes]) -> Iterator[Member]:
    with _unzipping():
        try:
            archive = zipfile.ZipFile(file)
        except zipfile.BadZipFile:
            yield _first_entry(file)
            raise
    if any(e.flag_bits & 1 or e.compress_type > zipfile.ZIP_DEFLATED for e in archive.infolist()):
        raise Refusal("The zip archive has a password or an unusual compression. Unpack it first.")
    names = archive.namelist()
    if _OFFICE_PARTS.isdisjoint(names):
        entries = (e for e in archive.infolist() if PurePosixPath(e.filename).name[:1] != ".")
        yield from _opened(archive, [entry for entry in entries if entry.file_size])
    elif "xl/workbook.xml" in names:
        yield Workbook(file, archive)
    else:  # its parts' names let a refusal say what it is
        yield Member(io.BytesIO(_ZIP + " ".join(names).encode()))


def _opened(archive: zipfile.ZipFile, entries: list[zipfile.ZipInfo]) -> Iterator[Member]:
    with _unzipping():
        for entry in entries:
            yield Member(archive.open(entry), one_line(entry.filename) if len(entries) > 1 else "")


@contextmanager
def _unzipping() -> Iterator[None]:
    try:
        yield
    except (*DAMAGE, NotImplementedError, ValueError, struct.error):
        raise Damaged from None


def _first_entry(file: IO[bytes]) -> Member:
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
    return _CutOff(zipfile.ZipExtFile(file, "r", entry))
