"""A programme: one row a talk."""

import re
from dataclasses import dataclass
from typing import IO

from common.errors import Refusal
from conferences.reading import nothing_usable
from conferences.reading.authors import Author, read_authors
from conferences.reading.times import When, read_when
from papers.formats.dates import puts_day_first
from papers.formats.entries import Entry, given
from papers.formats.tables import read_table
from papers.records import Record, Skipped
from papers.text import one_line

COLUMNS = {
    "title": ("title", "paper title", "talk title", "submission title", "talk", "paper"),
    "abstract": ("abstract", "summary", "description"),
    "authors": (
        "authors and affil", "authors and affiliations", "authors with affiliations", "authors",
        "author", "author(s)", "author names", "speakers", "speaker", "presenters", "presenter",
    ),
    "affiliations": ("affiliations", "affiliation", "organisation", "organization", "institution"),
    "keywords": ("keywords", "key words", "author keywords", "topics", "tags"),
    "subject": ("primary subject", "primary subject area", "subject"),
    "subjects": ("secondary subject", "secondary subjects", "secondary subject areas"),
    "uid": ("uid", "id", "paper id", "submission id", "talk id"),
    "session": ("session", "session title", "session name", "track"),
    "position": ("position", "order"),
    "room": ("room", "location", "hall"),
    "day": ("date", "start date", "day"),
    "start": ("start", "starts", "start time", "begin", "begins", "from", "time"),
    "end": ("end", "ends", "end time", "finish", "until", "to"),
    "doi": ("doi",),
    "url": ("url", "link", "pdf"),
}  # fmt: skip


@dataclass(frozen=True)
class Slot:
    record: Record  # its title, abstract, DOI and URL
    authors: list[Author]
    keywords: list[str]
    uid: str
    session: str
    room: str
    when: When
    position: str


def read_programme(file: IO[bytes]) -> tuple[list[Slot], list[Skipped]]:
    """The talks in the programme's order. A time that is unclear refuses the whole file."""
    rows, skipped = read_table(file, COLUMNS, ["title"])
    day_first = puts_day_first(row.cells[name] for row in rows for name in ("day", "start", "end"))
    slots = []
    for row in rows:
        cells = {name: given(cell) for name, cell in row.cells.items()}
        entry = Entry(
            row.position, cells["title"], cells["abstract"], doi=cells["doi"], links=[cells["url"]]
        )
        record = entry.record()
        if isinstance(record, Skipped) or not record.title:
            skipped.append(Skipped(row.position, "It has no title."))
            continue
        day, start, end = (one_line(cells[name]) for name in ("day", "start", "end"))
        try:
            when = read_when(day, start, end, day_first)
        except Refusal as refusal:
            raise Refusal(f"Nothing was imported, because of {row.position}. {refusal}") from None
        slots.append(
            Slot(
                record,
                read_authors(cells["authors"], cells["affiliations"]),
                _keywords(cells["keywords"], cells["subject"], cells["subjects"]),
                _label(cells["uid"]),
                _label(cells["session"]),
                _label(cells["room"]),
                when._replace(day=_label(when.day)),
                _label(cells["position"]),
            )
        )
    if not slots:
        raise nothing_usable("The programme has no talks.", skipped)
    return sorted(slots, key=_order), skipped


def _label(cell: str) -> str:
    """A spreadsheet may have turned 3 into 3.0."""
    return re.sub(r"^(\d+)[.,]0+$", r"\1", one_line(cell))


def _keywords(keywords: str, *subjects: str) -> list[str]:
    """Of a subject such as "Tasks -> transcription", only the last part says anything."""
    listed = re.split(r"[;\n]" if ";" in keywords else r"[,\n]", keywords)
    listed += [each.rpartition("->")[2] for cell in subjects for each in cell.split(";")]
    return list(dict.fromkeys(filter(None, (one_line(each).strip(" .") for each in listed))))


def _order(slot: Slot) -> tuple[object, ...]:
    """By time and by numbered day, session and position; otherwise as the file has them."""
    numbers = [slot.when.day, slot.session, slot.position]
    moment = slot.when.start or slot.when.held_on
    numbered = [each.zfill(9) if each.isdecimal() else "" for each in numbers]
    return not moment, str(moment), numbered if numbered[1] else numbered[:1]
