"""Files of papers, known by their content, as a stream of records."""

import io
from collections.abc import Iterator
from typing import IO

from common.errors import Refusal
from papers.formats import snapshot
from papers.formats.unpacking import Damaged, members
from papers.records import Record, Skipped


def read_records(
    file: IO[bytes], name: str = "", *, max_bytes: int | None = None
) -> Iterator[Record | Skipped]:
    """Every record in `file`, or the reason why it gave none."""
    try:
        for member in members(file, max_bytes):
            if not member.head.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{"):
                raise Refusal(f"{name or 'The file'} is not an arXiv snapshot.")
            yield from snapshot.read(io.TextIOWrapper(member.stream, "utf-8-sig", "replace"))
    except Damaged as damage:
        yield Skipped("end of the file", str(damage))
