"""Files of papers, known by their content, as a stream of records."""

import io
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import PurePath
from typing import IO

from common.errors import Refusal
from papers.formats import json_files, lists, paper_tables, tables, tagged
from papers.formats.found import Found, cleaned
from papers.formats.limits import within_limit
from papers.formats.members import Damaged, Member, decoded
from papers.formats.recognition import ADVICE, refuse_other_formats
from papers.formats.unpacking import Workbook, members, uploaded_members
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


def read_records(file: IO[bytes], name: str = "") -> Iterator[Record | Skipped]:
    """Every record in `file`, or the reason why it gave none. A record may have only an id.

    Raises Refusal for a file that is in none of our formats.
    """
    return map(cleaned, _read_all(members(file), name))


def read_upload(file: IO[bytes], name: str = "") -> list[Record | Skipped]:
    """As `read_records`, but within the limits, and whole: a refusal leaves nothing behind."""
    return list(map(cleaned, within_limit(_read_all(uploaded_members(file), name))))


def read_pasted(text: str) -> list[Record | Skipped]:
    """Ids, DOIs, links or titles, one to a line; or the text of any file that we can read."""
    member = next(uploaded_members(io.BytesIO(text.lstrip("\ufeff").encode("utf-8-sig", "ignore"))))
    return list(map(cleaned, within_limit(_read_text(member.lines(), "", lists.read))))


def _read_all(files: Iterator[Member], name: str) -> Iterator[Found]:
    item = None
    try:
        for member in files:
            for item in _read_one_of_several(member) if member.name else _read(member, name):
                yield item
            member.check_complete()
    except Damaged as damage:
        if not item:
            raise
        yield Skipped("end of the file", str(damage))


def _read_one_of_several(member: Member) -> Iterator[Found]:
    try:
        for item in _read(member, member.name):
            yield partial(_placed_in, member.name, item)
    except Refusal as refusal:
        yield Skipped(member.name, str(refusal))


def _placed_in(file_name: str, found: Found) -> Record | Skipped:
    item = cleaned(found)
    return replace(item, position=f"{file_name}, {item.position}")


def _read(member: Member, name: str) -> Iterator[Found]:
    if isinstance(member, Workbook):
        return paper_tables.read_workbook(member)
    refuse_other_formats(member.head)
    suffix = PurePath(name.lower().removesuffix(".gz").removesuffix(".zip")).suffix
    return _read_text(member.lines(), suffix, lambda lines: _read_list(lines, suffix, member))


def _read_text(
    source: Iterator[str],
    suffix: str,
    otherwise: Callable[[Iterator[str]], Iterator[Found]],
) -> Iterator[Found]:
    head = list(islice(source, _HEAD_LINES))
    if json_files.is_json_lines(head):
        return json_files.read_lines(chain(head, source))
    start = "".join(head)
    if len(_BINARY.findall(start[:2000])) > 20:
        raise Refusal(f"The file is not text. {ADVICE}")
    lines = decoded(chain(head, source))
    if _JSON_START.match(start):
        return json_files.read_document("".join(lines))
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

        return bibtex.read(lines)
    return tagged.read_ris(lines) if opening["ris"] else tagged.read_web_of_science(lines)


def _read_list(lines: Iterator[str], suffix: str, member: Member) -> Iterator[Found]:
    """Any line at all could be a title, so titles count only in a file that is meant as a list."""
    head = list(islice(lines, _HEAD_LINES))
    items = lists.read(chain(head, lines))
    first = list(map(cleaned, islice(lists.read(head), _HEAD_LINES)))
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
