"""Files of papers, known by their content, as a stream of records."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import PurePath
from typing import IO

from common.errors import Refusal
from papers.formats import json_files, lists, paper_tables, tables, tagged
from papers.formats.crowding import TooManyRecords, bibtex_within, json_within
from papers.formats.recognition import ADVICE, is_workbook, refuse_other_formats
from papers.formats.unpacking import Damaged, Document, Member, decoded, members
from papers.records import Record, Skipped

_TABLE_SUFFIXES = (".csv", ".tsv")
_HEAD_LINES = 50
_COMMENT_LINES = 20_000
_OPENINGS = re.compile(
    r"^[ \t]*(?:(?P<bibtex>@[a-z]+[ \t]*[{(])|(?P<ris>TY\s{1,3}[-–]\s)|(?-i:PT\s[A-Z] *$))",
    re.IGNORECASE | re.MULTILINE,
)
_JSON_START = re.compile(r"""\s*(?:(?://|#).*\n\s*)?(?:\{\s*["}']|\[\s*(?:\{|\]|\[\s*[\[{]))""")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")


def read_records(
    file: IO[bytes], name: str = "", *, max_bytes: int | None = None, max_records: int | None = None
) -> Iterator[Record | Skipped]:
    """Every record in `file`, or the reason why it gave none. A record may have only an id.

    Raises Refusal for a file that is in none of our formats or holds more than `max_bytes`.
    `max_records` only spares the parsing of a file that is far past it: count the records too.
    """
    count = 0
    try:
        for member in members(file, max_bytes):
            read = _read_one_of_several if member.name else _read
            for item in read(member, member.name or name, max_records):
                count += 1
                yield item
            member.check_complete()
    except Damaged as damage:
        if not count:
            raise
        yield Skipped("end of the file", str(damage))


def read_pasted(text: str, max_records: int | None = None) -> Iterator[Record | Skipped]:
    """Ids, DOIs, links or titles, one to a line; or the text of any file that we can read."""
    lines = io.StringIO(text.lstrip("\ufeff"), newline=None)
    return _read_text(lines, "", max_records, lists.read)


def _read_one_of_several(member: Member, name: str, most: int | None) -> Iterator[Record | Skipped]:
    try:
        for item in _read(member, name, most):
            yield replace(item, position=f"{name}, {item.position}")
    except TooManyRecords:
        raise
    except Refusal as refusal:
        yield Skipped(name, str(refusal))


def _read(member: Member, name: str, most: int | None) -> Iterator[Record | Skipped]:
    if isinstance(member, Document) and is_workbook(member.head):
        return paper_tables.read_workbook(member)
    refuse_other_formats(member.head)
    suffix = PurePath(name.lower().removesuffix(".gz").removesuffix(".zip")).suffix
    return _read_text(member.lines(), suffix, most, lambda lines: _read_list(lines, suffix, member))


def _read_text(
    source: Iterable[str],
    suffix: str,
    most: int | None,
    otherwise: Callable[[Iterator[str]], Iterator[Record | Skipped]],
) -> Iterator[Record | Skipped]:
    source = _without_fence(iter(source))
    head = list(islice(source, _HEAD_LINES))
    if json_files.is_json_lines(head):
        return json_files.read_lines(json_within(chain(head, source), most))
    start = "".join(head)
    if len(_BINARY.findall(start[:2000])) > 20:
        raise Refusal(f"The file is not text. {ADVICE}")
    lines = decoded(chain(head, source))
    if _JSON_START.match(start):
        return json_files.read_document("".join(json_within(lines, most)))
    opening = _OPENINGS.search(start)
    # A table's cells may hold BibTeX, but then its header comes first.
    above = start[: opening.start()].split("\n") if opening else head
    if paper_tables.is_table(above, named_as_one=suffix in _TABLE_SUFFIXES):
        return paper_tables.read_text(lines)
    if not opening:  # comments may come first
        head = list(islice(lines, _COMMENT_LINES))
        lines = chain(head, lines)
        if not (opening := _OPENINGS.search("".join(head))):
            return otherwise(lines)
    if opening["bibtex"]:
        from papers.formats import bibtex  # slow to import

        return bibtex.read("".join(bibtex_within(lines, most)))
    return tagged.read_ris(lines) if opening["ris"] else tagged.read_web_of_science(lines)


def _without_fence(lines: Iterator[str]) -> Iterator[str]:
    """Text that was copied out of Markdown comes between lines of backticks."""
    first = next(lines, "")
    if not first.startswith("```"):
        return chain([first], lines)
    return ("\n" if line.startswith("```") else line for line in chain([first], lines))


def _read_list(lines: Iterator[str], suffix: str, member: Member) -> Iterator[Record | Skipped]:
    """Any line at all could be a title, so titles count only in a file that is meant as a list."""
    head = list(islice(lines, _HEAD_LINES))
    items, first = lists.read(chain(head, lines)), list(lists.read(head))
    ids = [item for item in first if isinstance(item, Record) and (item.arxiv_id or item.doi)]
    if 2 * len(ids) > len(first) or not first:
        return items
    member.check_complete()
    has_cells = [bool(re.search(r"[,;\t]\S", line)) for line in head[:10] if line.strip()]
    if suffix in _TABLE_SUFFIXES or (len(has_cells) > 1 and all(has_cells)):
        raise tables.NoHeader(paper_tables.REQUIRED)
    if member.name or suffix not in ("", ".txt", ".text"):
        raise Refusal(f"No papers were found in the file. {ADVICE}")
    return items
