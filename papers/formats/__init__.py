"""Files of papers, known by their content, as a stream of records."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePath
from typing import IO

from common.errors import Refusal
from papers.formats import json_files, lists, paper_tables, tables, tagged
from papers.formats.recognition import ADVICE, is_workbook, refuse_other_formats
from papers.formats.unpacking import Damaged, Document, Member, members
from papers.records import Record, Skipped

_OPENINGS = re.compile(
    r"^[ \t]*(?:(?P<bibtex>@[a-z]+[ \t]*[{(])|(?P<ris>TY[ \t]{1,3}-\s)|(?P<wos>(?-i:PT [A-Z] *$)))",
    re.IGNORECASE | re.MULTILINE,
)
_JSON_START = re.compile(r'\s*(?:\{\s*["}\']|\[\s*[\[{\]])')
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")


def read_records(
    file: IO[bytes], name: str = "", *, max_bytes: int | None = None
) -> Iterator[Record | Skipped]:
    """Every record in `file`, or the reason why it gave none. A record may have only an id.

    Raises Refusal for a file that is in none of our formats or holds more than `max_bytes`.
    """
    count = 0
    try:
        for member in members(file, max_bytes):
            for item in _read_one_of_several(member) if member.name else _read(member, name):
                count += 1
                yield item
            member.check_complete()
    except Damaged as damage:
        if not count:
            raise
        yield Skipped("end of the file", str(damage))


def read_pasted(text: str) -> Iterator[Record | Skipped]:
    """Ids, DOIs, links or titles, one to a line; or the text of any file that we can read."""
    text = io.StringIO(text, newline=None).read().lstrip("\ufeff")
    try:
        return _read_text(text)
    except tables.NoHeader:
        return lists.read(text)


def _read_one_of_several(member: Member) -> Iterator[Record | Skipped]:
    try:
        for item in _read(member, member.name):
            yield replace(item, position=f"{member.name}, {item.position}")
    except Refusal as refusal:
        yield Skipped(member.name, str(refusal))


def _read(member: Member, name: str) -> Iterator[Record | Skipped]:
    if isinstance(member, Document) and is_workbook(member.head):
        rows = tables.workbook_rows(member.file, paper_tables.COLUMNS, paper_tables.REQUIRED)
        return paper_tables.read(rows)
    refuse_other_formats(member.head)
    if json_files.is_json_lines(member.head.decode("utf-8-sig", "replace")):
        return json_files.read_lines(member.lines())
    text = member.text()
    try:
        return _read_text(text)
    except tables.NoHeader as no_header:
        member.check_complete()
        return _read_list(text, name, bool(member.name), no_header)


def _read_text(text: str) -> Iterator[Record | Skipped]:
    if json_files.is_json_lines(text[:100_000]):
        return json_files.read_lines(text.split("\n"))
    if _JSON_START.match(text):
        return json_files.read_document(text)
    opening = _OPENINGS.search(text)
    try:  # a table's cells may hold BibTeX, but then its header comes first
        before = text[: opening.start()] if opening else text
        tables.text_rows(before[:100_000], paper_tables.COLUMNS, paper_tables.REQUIRED)
    except tables.NoHeader:
        if not opening:
            raise
        if opening["bibtex"]:
            from papers.formats import bibtex  # slow to import

            return bibtex.read(text)
        return tagged.read_ris(text) if opening["ris"] else tagged.read_web_of_science(text)
    return paper_tables.read(tables.text_rows(text, paper_tables.COLUMNS, paper_tables.REQUIRED))


def _read_list(
    text: str, name: str, in_archive: bool, no_header: Refusal
) -> Iterator[Record | Skipped]:
    """Any line at all could be a title, so titles count only in a file that is meant as a list."""
    if len(_BINARY.findall(text[:2000])) > 10:
        raise Refusal(f"The file is not text. {ADVICE}")
    items = list(lists.read(text))
    ids = [item for item in items if isinstance(item, Record) and (item.arxiv_id or item.doi)]
    if 2 * len(ids) > len(items) or not items:
        return iter(items)
    suffix = PurePath(name.lower().removesuffix(".gz").removesuffix(".zip")).suffix
    lines = text.strip().split("\n", 10)[:10]
    if suffix in (".csv", ".tsv") or (lines[1:] and all(re.search(r"[,;]\S|\t", x) for x in lines)):
        raise no_header
    if in_archive or suffix not in ("", ".txt", ".text"):
        raise Refusal(f"No papers were found in the file. {ADVICE}")
    return iter(items)
