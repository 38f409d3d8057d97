"""BibTeX and BibLaTeX."""

import io
import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import zip_longest

from bibtexparser import model
from bibtexparser.splitter import Splitter

from common.errors import Refusal
from papers.formats.dates import best_date
from papers.formats.entries import Entry, without_html
from papers.formats.limits import LONGEST_RECORD, too_long
from papers.formats.names import full_name, given_first
from papers.latex import readable
from papers.records import Record, Skipped
from papers.text import paragraphs

# Each entry that it cannot parse is reported to the reader, and is no news for the log.
logging.getLogger("bibtexparser").setLevel(logging.ERROR)

_COMMENT_LINE = re.compile(r"[ \t]*%[ \t%]*(?:@|[\w-]+[ \t]*=)")
_BLOCK_START = re.compile(r"\s*@\w*[ \t]*[{(]")
_DELIMITER = re.compile(r'\\.|[{}"#,=]|(?<=\s)and(?=\s)', re.IGNORECASE)
_RUN_OF_WORDS = re.compile(r"\S+(?: \S+)*")
_FIELD_INSIDE = re.compile(r', *\n\s*(?:title|author|abstract|year|journal)\s*=\s*[{"]', re.I)
_MORE_FIELDS = re.compile(r'[^\n%]*,\s*\w+\s*=\s*[{"]')
_CLOSING = {"{": "}", '"': '"'}
_UNCLOSED = "A brace or quote in this entry has no partner, or a comma is missing."

Fields = dict[str, str]


class _Strings:
    """The file's @string abbreviations. Made of one another, they could grow without end."""

    def __init__(self) -> None:
        self.texts: dict[str, str] = {}
        self.allowance = 2**20  # and more for all that is read

    def expand(self, name: str) -> str:
        text = self.texts.get(name.lower(), name)
        self.allowance -= len(text)
        if self.allowance < 0:
            raise Refusal("The file's @string abbreviations grow to many times its own size.")
        return text


def read(lines: Iterable[str]) -> Iterator[Record | Skipped]:
    by_key: dict[str, Fields] = {}
    # All are read first, since a crossref names an entry further down.
    entries = list(_entries(lines, by_key))
    for entry in entries:
        if isinstance(entry, Skipped):
            yield entry
            continue
        position, own = entry
        parent = by_key.get(own.get("crossref", "").lower(), {})
        inherited = {"booktitle": parent.get("title", "")} | {
            name: parent[name] for name in ("year", "date", "booktitle") if name in parent
        }
        yield _record(position, inherited | own)


def _entries(
    lines: Iterable[str], by_key: dict[str, Fields]
) -> Iterator[tuple[str, Fields] | Skipped]:
    strings = _Strings()
    for first_line, text in _stretches(lines):
        if len(text) > LONGEST_RECORD:
            yield too_long(f"line {first_line}")
            continue
        strings.allowance += 4 * len(text)
        blocks = Splitter(text).split().blocks
        for found, after in zip_longest(blocks, blocks[1:]):
            # An entry with a repeated key or field is set aside, but is as good as any.
            block = getattr(found, "ignore_error_block", None) or found
            block = getattr(block, "ignore_error_block", None) or block
            position = f"line {first_line + (found.start_line or 0)}"
            if isinstance(block, model.String):
                strings.texts[block.key.lower()] = _value(block.value, strings)
            elif isinstance(block, model.Entry) and _is_whole(block, after):
                fields = {_key(f): _value(f.value, strings) for f in reversed(block.fields)}
                by_key[block.key.lower()] = fields
                yield position, fields
            elif isinstance(block, model.Entry | model.ParsingFailedBlock):
                yield Skipped(position, _UNCLOSED)


def _stretches(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The text, cut before each line that opens a block, where the parser starts afresh anyway."""
    first_line, text = 1, io.StringIO()
    for number, line in enumerate(lines, 1):
        if _BLOCK_START.match(line):
            yield first_line, text.getvalue()
            first_line, text = number, io.StringIO()
        if text.tell() <= LONGEST_RECORD:
            text.write("\n" if _COMMENT_LINE.match(line) else line[: LONGEST_RECORD + 1])
    yield first_line, text.getvalue()


def _is_whole(entry: model.Entry, after: model.Block | None) -> bool:
    """One brace too many cuts off an entry's last fields, which then pass for a comment."""
    is_cut = isinstance(after, model.ImplicitComment) and _MORE_FIELDS.match(after.comment)
    return not (is_cut or any(map(_holds_another, entry.fields)))


def _key(field: model.Field) -> str:
    """The parser takes a remark at the end of the line before for the start of the name."""
    return field.key.rpartition("\n")[2].strip().lower()


def _holds_another(field: model.Field) -> bool:
    """Whether a field ran on into the next, for want of a comma or a closing brace."""
    return len(_split(field.value, "=")) > 1 or bool(_FIELD_INSIDE.search(field.value))


def _record(position: str, fields: Fields) -> Record | Skipped:
    def first(*names: str) -> str:
        return next((fields[name] for name in names if fields.get(name)), "")

    year, month, day = (first(name).strip("{} ") for name in ("year", "month", "day"))
    subtitle = first("subtitle")
    record = Entry(
        position,
        title=first("title") + (f": {subtitle}" if subtitle else ""),
        abstract=first("abstract", "abstractnote"),
        authors=map(_name, _split(first("author", "editor"), "and")),
        dated=best_date(year, first("date"), f"{year} {month} {day}" if year and month else ""),
        venue=first("journal", "journaltitle", "booktitle", "eventtitle"),
        categories=first("categories", "primaryclass", "eprintclass"),
        eprint=first("eprint", "arxivid", "arxiv").strip("{}"),
        doi=first("doi"),
        links=[
            re.sub(r"^\\url\{|^\{|\}$", "", first(name)) for name in ("url", "howpublished", "ee")
        ],
        remarks=map(first, ("note", "volume", "number", "pages", "eid", "howpublished", "pdf")),
        read=first("readstatus", "read"),
        markup="bibtex",
    ).record()
    if isinstance(record, Record) and (note := first("annote", "annotation", "comment")):
        note = _RUN_OF_WORDS.sub(lambda run: readable(run[0], bibtex=True), without_html(note))
        return replace(record, note=paragraphs(note))
    return record


def _name(name: str) -> str:
    parts = [readable(part, bibtex=True) for part in _split(name, ",")]
    named = dict(part.split("=", 1) for part in parts if "=" in part and "family=" in name)
    if "family" in named:  # BibLaTeX's long form
        return full_name(f"{named.get('prefix', '')} {named['family']}", named.get("given", ""))
    return given_first(parts)


def _value(source: str, strings: _Strings) -> str:
    """A field's text: its pieces unwrapped or looked up among the @strings, and joined."""
    pieces = map(str.strip, _split(source, "#"))
    return "".join(
        _unwrapped(piece) if piece[:1] in _CLOSING else strings.expand(piece) for piece in pieces
    )


def _unwrapped(piece: str) -> str:
    """A remark may follow the closing sign."""
    return piece[1 : piece.rfind(_CLOSING[piece[0]])]


def _split(source: str, separator: str) -> list[str]:
    """`source` cut at each `separator` that is outside braces and quotes."""
    if separator not in source.lower():
        return [source]
    pieces, start, depth, quoted = [], 0, 0, False
    for mark in _DELIMITER.finditer(source):
        depth += (mark[0] == "{") - (mark[0] == "}")
        quoted ^= mark[0] == '"' and not depth and separator in "#="
        if mark[0].lower() == separator and not depth and not quoted:
            pieces.append(source[start : mark.start()])
            start = mark.end()
    return [*pieces, source[start:]]
