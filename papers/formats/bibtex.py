"""BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterator
from dataclasses import replace

from bibtexparser import model
from bibtexparser.splitter import Splitter

from common.errors import Refusal
from papers.formats.dates import best_date
from papers.formats.entries import Entry, without_html
from papers.formats.names import full_name, given_first
from papers.latex import readable
from papers.records import Record, Skipped
from papers.text import paragraphs

# Each entry that it cannot parse is reported to the reader, and is no news for the log.
logging.getLogger("bibtexparser").setLevel(logging.ERROR)

_COMMENT_LINE = re.compile(r"^[ \t]*%[ \t%]*(?:@|[\w-]+[ \t]*=).*", re.MULTILINE)
_DELIMITER = re.compile(r'\\.|[{}"#,=]|(?<=\s)and(?=\s)', re.IGNORECASE)
_RUN_OF_WORDS = re.compile(r"\S+(?: \S+)*")
_FIELD_INSIDE = re.compile(r', *\n\s*(?:title|author|abstract|year|journal)\s*=\s*[{"]', re.I)
_UNCLOSED = "A brace or quote in this entry has no partner, or a comma is missing."


class _Strings:
    """The file's @string abbreviations. Made of one another, they could grow without end."""

    def __init__(self, allowance: int) -> None:
        self.texts: dict[str, str] = {}
        self.allowance = allowance

    def expand(self, name: str) -> str:
        text = self.texts.get(name.lower(), name)
        self.allowance -= len(text)
        if self.allowance < 0:
            raise Refusal("The file's @string abbreviations grow to many times its own size.")
        return text


def read(text: str) -> Iterator[Record | Skipped]:
    blocks = Splitter(_COMMENT_LINE.sub("", text)).split().blocks
    strings = _Strings(allowance=4 * len(text) + 2**20)
    entries: list[tuple[str, dict[str, str] | None]] = []
    by_key = {}
    for found in blocks:
        # An entry with a repeated key or field is set aside, but is as good as any.
        block = getattr(found, "ignore_error_block", None) or found
        block = getattr(block, "ignore_error_block", None) or block
        position = f"line {(found.start_line or 0) + 1}"
        if isinstance(block, model.String):
            strings.texts[block.key.lower()] = _value(block.value, strings)
        elif isinstance(block, model.Entry) and not any(map(_holds_another, block.fields)):
            fields = {f.key.lower(): _value(f.value, strings) for f in reversed(block.fields)}
            by_key[block.key.lower()] = fields
            entries.append((position, fields))
        elif isinstance(block, model.Entry | model.ParsingFailedBlock):
            entries.append((position, None))
        elif isinstance(block, model.ImplicitComment) and entries and _is_rest(block.comment):
            entries[-1] = (entries[-1][0], None)
    for position, own in entries:
        if own is None:
            yield Skipped(position, _UNCLOSED)
            continue
        parent = by_key.get(own.get("crossref", "").lower(), {})
        inherited = {"booktitle": parent.get("title", "")} | {
            name: parent[name] for name in ("year", "date", "booktitle") if name in parent
        }
        yield _record(position, inherited | own)


def _holds_another(field: model.Field) -> bool:
    """Whether a field ran on into the next, for want of a comma or a closing brace."""
    return len(_split(field.value, "=")) > 1 or bool(_FIELD_INSIDE.search(field.value))


def _is_rest(comment: str) -> bool:
    """Whether the text after an entry is more of its fields, cut off by one brace too many."""
    return bool(re.match(r'[^\n%]*,\s*\w+\s*=\s*[{"]', comment))


def _record(position: str, fields: dict[str, str]) -> Record | Skipped:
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
        piece[1:-1] if piece.startswith(("{", '"')) else strings.expand(piece) for piece in pieces
    )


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
