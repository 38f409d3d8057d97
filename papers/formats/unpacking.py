"""The files inside gzip and zip archives, streamed and held to a limit on their unpacked size."""

import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import IO, Any

from common.errors import Refusal
from papers.text import one_line

HEAD_BYTES = 64 * 1024
GZIP, ZIP = b"\x1f\x8b", b"PK\x03\x04"
DAMAGE = (EOFError, OSError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)


class Damaged(Refusal):
    """An archive that breaks off. Whatever was read before this is sound."""


def check_size(size: int, max_bytes: int | None) -> None:
    if max_bytes is not None and size > max_bytes:
        raise Refusal(f"The file holds more than the limit of {max_bytes / 2**20:.3g} MB.")


@dataclass(frozen=True)
class Member:
    """One file to read: the upload itself, or one that was packed in it."""

    name: str  # "" unless there are several
    head: bytes
    stream: IO[bytes]


def members(file: IO[bytes], max_bytes: int | None = None) -> Iterator[Member]:
    """What `file` holds. An office document is a zip too, and stays in one piece."""
    whole = _member(file, max_bytes)
    if whole.head.startswith(GZIP):
        if max_bytes is not None and file.seekable():  # refuse before any record is handed over
            file.seek(0)
            with suppress(Damaged):
                trial = _member(gzip.GzipFile(fileobj=file), max_bytes)
                while trial.stream.read(HEAD_BYTES):
                    pass
            file.seek(0)
            whole = _member(file, max_bytes)
        yield _member(gzip.GzipFile(fileobj=whole.stream), max_bytes)
    elif whole.head.startswith(ZIP):
        yield from _zipped(file if file.seekable() else io.BytesIO(whole.stream.read()), max_bytes)
    else:
        yield whole


def _zipped(file: IO[bytes], max_bytes: int | None) -> Iterator[Member]:
    try:
        archive = zipfile.ZipFile(file)
        # zipfile never unpacks more than the size that an entry declares.
        check_size(sum(entry.file_size for entry in archive.infolist()), max_bytes)
        if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
            file.seek(0)
            yield Member("", ZIP + " ".join(archive.namelist()).encode(), file)
            return
        entries = [
            entry
            for entry in archive.infolist()
            if entry.file_size and not PurePosixPath(entry.filename).name.startswith(".")
        ]
        for entry in entries:
            if entry.flag_bits & 1:
                raise Refusal("The zip archive has a password. Unpack it first.")
            name = one_line(entry.filename) if len(entries) > 1 else ""
            yield _member(archive.open(entry), max_bytes, name)
    except (*DAMAGE, NotImplementedError, ValueError):
        raise Damaged("The zip archive is cut off or damaged. Download it again.") from None


def _member(source: Any, max_bytes: int | None, name: str = "") -> Member:
    stream = _Stream(source, max_bytes)
    if stream.damage and not stream.head:
        raise stream.damage
    return Member(name, stream.head, io.BufferedReader(stream, HEAD_BYTES))


class _Stream(io.RawIOBase):
    """Counts what is read, and hands over all that is sound before it reports any damage."""

    def __init__(self, source: IO[bytes], max_bytes: int | None) -> None:
        self.read_some = getattr(source, "read1", source.read)
        self.max_bytes, self.size, self.head = max_bytes, 0, b""
        self.damage: Damaged | None = None
        while len(self.head) < HEAD_BYTES and (chunk := self.chunk(HEAD_BYTES)):
            self.head += chunk

    def chunk(self, size: int) -> bytes:
        try:
            chunk = b"" if self.damage else self.read_some(size)
        except DAMAGE:
            self.damage = Damaged("The archive is cut off or damaged. Download it again.")
            return b""
        self.size += len(chunk)
        check_size(self.size, self.max_bytes)
        return chunk

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        chunk, self.head = self.head[: len(buffer)], self.head[len(buffer) :]
        chunk = chunk or self.chunk(len(buffer))
        if self.damage and not chunk:
            raise self.damage
        buffer[: len(chunk)] = chunk
        return len(chunk)
