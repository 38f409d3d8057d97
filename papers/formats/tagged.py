"""RIS and Web of Science's plain text: one two-letter tag to a line, from TY or PT to ER.

rispy gives no line numbers, and merges a record that lacks its ER into the next without a word.
"""

import re
from collections.abc import Iterable, Iterator

from papers.formats.dates import best_date
from papers.formats.entries import OUR_SOURCE, Entry
from papers.formats.limits import LONGEST_RECORD, too_long
from papers.formats.names import person
from papers.records import Record, Skipped

CONTINUATION = " " * 6

_RIS_LINE = re.compile(r"[ \t]{0,4}([A-Z][A-Z0-9]|[a-z][a-z0-9](?=  ))\s{1,3}[-–](?:\s(.*)|$)")
_WOS_LINE = re.compile(r"([A-Z][A-Z0-9])(?:\s(.*)|$)")
_AUTHOR_TAGS = ("AF", "AU", "A1", "CA", "ED", "A2")
_ONE_VALUE_A_LINE = {*_AUTHOR_TAGS, "UR", "KW"}

Tags = dict[str, list[list[str]]]  # each of a tag's values, as its lines


def read_ris(lines: Iterable[str]) -> Iterator[Record | Skipped]:
    return _read(lines, _RIS_LINE, "TY")


def read_web_of_science(lines: Iterable[str]) -> Iterator[Record | Skipped]:
    return _read(lines, _WOS_LINE, "PT")


def _read(
    lines: Iterable[str], tagged_line: re.Pattern[str], opening: str
) -> Iterator[Record | Skipped]:
    tags: Tags = {}
    tag, position, length = "", "", 0
    for number, line in enumerate(lines, 1):
        length += len(line)
        line = line.removesuffix("\n")
        if match := tagged_line.match(line.lstrip("\ufeff")):
            tag = match[1].upper()
            if tags and (tag == "ER" or (tag == opening and opening in tags)):
                yield too_long(position) if length > LONGEST_RECORD else _record(position, tags)
                tags = {}
            if not tags and tag not in ("ER", "FN", "VR", "EF"):
                tags, position, length = {tag: [[match[2] or ""]]}, f"line {number}", len(line)
                continue
        if not tags or length > LONGEST_RECORD:
            continue
        if match:
            tags.setdefault(tag, []).append([match[2] or ""])
        elif tag in _ONE_VALUE_A_LINE:
            tags[tag].append([line])
        else:
            tags[tag][-1].append(line.removeprefix(CONTINUATION))
    if tags:
        yield Skipped(position, "The file ends before this record's closing ER line.")


def _record(position: str, lines: Tags) -> Record | Skipped:
    tags = {tag: list(map("\n".join, each)) for tag, each in lines.items()}

    def values(*names: str) -> list[str]:
        return [value.strip() for name in names for value in tags.get(name, ()) if value.strip()]

    def first(*names: str) -> str:
        return next(iter(values(*names)), "")

    is_ours = first("DP") == OUR_SOURCE
    # Web of Science gives the month and day without the year.
    year, day = first("PY", "Y1"), first("DA", "PD") if "TY" in tags else first("PD")
    return Entry(
        position,
        title=first("TI", "T1", "CT", "BT", "ST"),
        abstract=" ".join(values("AB") or values("N2")),
        authors=map(person, next(filter(None, map(values, _AUTHOR_TAGS)), [])),
        dated=best_date(year, first("Y1"), day, f"{day} {year}" if day[:3].isalpha() else ""),
        venue=first("T2", "JF", "JO", "SO", "JA", "J2"),
        categories=" ".join(values("KW")) if is_ours else "",
        eprint=first("AN"),
        doi=first("DO", "DI") or first("M3"),
        links=[link for value in values("UR", "L2", "L1") for link in re.split("; +", value)],
        remarks=values("N1", "M1", "VL", "UT", "JO", "PB", "SP", "C1" if "TY" in tags else ""),
        note="\n".join(tags.get("RN", ())),
        read=first("LB") if is_ours else "",
        markup="none" if is_ours else "mixed",
    ).record()
