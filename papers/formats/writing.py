"""Records as BibTeX, RIS, CSL-JSON and CSV, which our own readers read back the same."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import orjson
from anyascii import anyascii

from common.spreadsheets import write_csv
from papers.formats.entries import OUR_SOURCE
from papers.formats.names import family_and_given
from papers.formats.tagged import CONTINUATION
from papers.records import Record
from papers.text import paragraphs

_TEX_SIGNS = str.maketrans(
    {sign: f"\\{sign}" for sign in "%&$#_"}
    # BibTeX counts even escaped braces, so a lone \{ would break the file.
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}", "\\": r"\textbackslash{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "`": r"\textasciigrave{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "@": "{@}"}
)
_CSV_HEADER = (
    *("title", "authors", "date", "venue", "abstract", "categories"),
    *("arxiv_id", "doi", "url", "note", "read", "source"),
)


class Format(NamedTuple):
    label: str
    extension: str  # without the dot
    content_type: str
    write: Callable[[Iterable[Record]], str]


def write_bibtex(records: Iterable[Record]) -> str:
    return "\n".join(_bibtex_entry(key, record) for key, record in _with_keys(records))


def _bibtex_entry(key: str, record: Record) -> str:
    date = _date_parts(record)
    fields = {
        "title": f"{{{_tex(record.title)}}}",  # the second braces keep its capitals
        "author": " and ".join(map(_bibtex_name, record.authors)),
        "journal": _tex(record.venue),
        "year": "".join(date[:1]),
        "date": "-".join(date) if date[1:] else "",
        "eprint": record.arxiv_id,
        "archiveprefix": record.arxiv_id and "arXiv",
        "primaryclass": record.arxiv_id and "".join(record.categories[:1]),
        "categories": " ".join(record.categories),
        "doi": record.doi,
        "url": _link(record),
        "abstract": _tex(record.abstract),
        "annote": _tex(paragraphs(record.note)),
        "readstatus": "read" if record.read else "",  # JabRef's field
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@{'article' if record.venue else 'misc'}{{{key},\n{lines}}}\n"


def _bibtex_name(name: str) -> str:
    family, given = (_tex(part).replace("=", "{=}") for part in family_and_given(name))
    return f"{family}, {given}" if given else f"{{{family}}}"


def _tex(text: str) -> str:
    return re.sub("-(?=-)", "-{}", text.translate(_TEX_SIGNS))


def write_ris(records: Iterable[Record]) -> str:
    return "\r\n".join(map(_ris_entry, records))


def _ris_entry(record: Record) -> str:
    date = _date_parts(record)
    tags = [
        ("TY", "JOUR" if record.venue else "GEN"),
        ("TI", record.title),
        *(("AU", ", ".join(family_and_given(name)).strip()) for name in record.authors),
        ("T2", record.venue),
        ("PY", "".join(date[:1])),
        ("DA", "/".join([*date, "", "", ""][:4]) if date else ""),
        ("AB", record.abstract),
        *(("KW", category) for category in record.categories),
        ("AN", _labelled_arxiv_id(record)),
        ("DO", record.doi),
        ("UR", _link(record)),
        ("RN", record.note),
        ("LB", "read" if record.read else ""),
        ("DP", OUR_SOURCE),
    ]
    # Further lines are indented, so that none can pass for a tag.
    next_line = f"\r\n{CONTINUATION}"
    lines = (f"{tag}  - {next_line.join(value.splitlines())}\r\n" for tag, value in tags if value)
    return "".join(lines) + "ER  - \r\n"


def write_csl(records: Iterable[Record]) -> str:
    items = [_csl_item(key, record) for key, record in _with_keys(records)]
    return orjson.dumps(items, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE).decode()


def _csl_item(key: str, record: Record) -> dict[str, Any]:
    item = {
        "id": key,
        "type": "article-journal" if record.venue else "article",
        "title": record.title,
        "author": [
            {"family": family, "given": given} if given else {"literal": family}
            for family, given in map(family_and_given, record.authors)
        ],
        "container-title": record.venue,
        "issued": record.published and {"date-parts": [list(map(int, _date_parts(record)))]},
        "abstract": record.abstract,
        "categories": record.categories,
        "number": _labelled_arxiv_id(record),
        "DOI": record.doi,
        "URL": _link(record),
        "note": record.note,
        "custom": record.read and {"read": True},
        "source": OUR_SOURCE,
    }
    return {name: value for name, value in item.items() if value}


def write_table(records: Iterable[Record]) -> str:
    # Without the byte-order mark, Excel garbles every accent.
    return "\ufeff" + write_csv(_CSV_HEADER, map(_csv_row, records))


def _csv_row(record: Record) -> tuple[str, ...]:
    return (
        record.title,
        "; ".join(name.replace(";", ",") for name in record.authors),
        "-".join(_date_parts(record)),
        record.venue,
        record.abstract,
        " ".join(record.categories),
        _labelled_arxiv_id(record),  # a spreadsheet would round a bare id as a number
        record.doi,
        _link(record),
        record.note,
        "yes" if record.read else "no",
        OUR_SOURCE,
    )


def _with_keys(records: Iterable[Record]) -> Iterator[tuple[str, Record]]:
    """Citation keys of the usual kind, vaswani2017attention, numbered where they would repeat."""
    seen: Counter[str] = Counter()
    for record in records:
        family = family_and_given(record.authors[0])[0] if record.authors else ""
        word = next((word for word in record.title.split() if len(word) > 3), "")
        spelled = anyascii(family + "".join(_date_parts(record)[:1]) + word)
        key = re.sub("[^a-z0-9]", "", spelled.lower())[:60] or "paper"
        seen[key] += 1
        yield key if seen[key] == 1 else f"{key}-{seen[key]}", record


def _date_parts(record: Record) -> list[str]:
    length = {"year": 1, "month": 2}.get(record.date_precision, 3)
    return record.published.isoformat().split("-")[:length] if record.published else []


def _labelled_arxiv_id(record: Record) -> str:
    return record.arxiv_id and f"arXiv:{record.arxiv_id}"


def _link(record: Record) -> str:
    return record.url or (record.arxiv_id and f"https://arxiv.org/abs/{record.arxiv_id}")


FORMATS = {
    "bibtex": Format("BibTeX", "bib", "application/x-bibtex; charset=utf-8", write_bibtex),
    "ris": Format("RIS", "ris", "application/x-research-info-systems; charset=utf-8", write_ris),
    "csl": Format("CSL-JSON", "json", "application/vnd.citationstyles.csl+json", write_csl),
    "csv": Format("CSV", "csv", "text/csv; charset=utf-8", write_table),
}
