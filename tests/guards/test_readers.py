"""Each file reader that we wrote gives sound values or a Refusal, whatever was done to the file.

Backups have such a test in tests/operating/test_backup_format.py.
"""

import gzip
import io
from contextlib import suppress
from datetime import date
from urllib.parse import urlsplit

import orjson
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from accounts.archive import export_account, load_account
from advisors.outside.photos import thumbnail
from advisors.staff_lists import read_staff
from common.errors import Refusal
from conferences.reading.attendee_lists import read_attendee_list
from conferences.reading.programmes import read_programme
from papers.formats import read_pasted, read_upload
from papers.formats.writing import FORMATS
from papers.records import Record
from studies.design.checks import design_problems
from studies.design.files import PRESETS, read_design
from tests.guards import files
from tests.guards.visitors import undone

RECORD = Record(
    "Grasping {x} & more", "A made-up abstract.", ("Ada Lee", "Bo Müller"), date(2024, 3, 2),
    doi="10.1234/abc", venue="Venue", url="https://example.org/a", note="A note",
)  # fmt: skip
SNAPSHOT = {
    "id": "2403.00001", "title": "On $\\alpha$", "abstract": "Made up.", "categories": "cs.LG",
    "authors": "A. Lee and B. M\\\"uller", "update_date": "2024-03-02", "doi": "10.1234/abc",
    "versions": [{"version": "v1", "created": "Sat, 2 Mar 2024 10:00:00 GMT"}],
}  # fmt: skip
WEB_OF_SCIENCE = b"FN Export\nVR 1.0\nPT J\nAU Lee, A\n   Chen, B\nTI A title\nPY 2024\nER\n\nEF\n"
TABLE = [
    ["Title", "Authors", "Date", "Start", "End", "URL", "Name", "Email", "Page"],
    ["A talk", "Ada Lee (Mila); Bo Chen", "7 June 2027", "9:30", "10:00", "https://example.org/a",
     "Lee, Ada", "ada@example.org", "https://example.org/ada"],
]  # fmt: skip
CSV = files.table("", [dict(zip(*TABLE, strict=True))] * 2).content
PIECES = [
    *(bytes([byte]) for byte in b"\0\t\n\r \"'\\{}[](),;:=@#$&*!<>-/.\xff"),
    *(text.encode() for text in ("²", "٣", "\ufeff", "\u2028", "\\ud800", "\\u0000", "null")),
    b"0", b"99", b"9" * 20, b"9" * 5000, b"javascript:",
]  # fmt: skip
JSON_VALUES = [None, True, -1, 0, 2**63, 1e308, "", "a\0b", "x" * 6000, [], [[]], [None], {}]


def damaged(content):
    """A few cuts and insertions, and perhaps the end missing."""

    def damage(random):
        edited = content
        for _ in range(random.randint(1, 4)):
            at = random.randint(0, len(edited))
            piece = random.choice([b"", random.choice(PIECES)])
            edited = edited[:at] + piece + edited[at + random.choice([0, 0, 1, 3, 20]) :]
        return edited[: random.randint(0, len(edited))] if random.random() < 0.1 else edited

    return st.randoms(use_true_random=True).map(damage)


def reshaped(content):
    """JSON that is still JSON, with one value of another kind."""

    def places(value):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value[:1]):
            yield value, key
            if isinstance(inner, dict | list):
                yield from places(inner)

    def reshape(random):
        parent, key = random.choice(list(places(document := orjson.loads(content))))
        parent[key] = random.choice(JSON_VALUES)
        return orjson.dumps(document)

    return st.randoms(use_true_random=True).map(reshape)


def check_texts(*texts, links=()):
    """Both databases can store them."""
    assert b"\0" not in "".join([*texts, *links]).encode()
    assert all(urlsplit(link).scheme in ("http", "https") for link in links if link)


def check_records(items):
    records = [item for item in items if isinstance(item, Record)]
    for each in records:
        assert each.title or each.arxiv_id or each.doi or each.openalex_id
        check_texts(
            each.title, each.abstract, each.venue, each.doi, *each.authors, links=[each.url]
        )
    return records


def papers(content):
    return check_records(read_upload(io.BytesIO(content)))


def pasted(content):
    return check_records(read_pasted(content.decode(errors="replace")))


def programme(content):
    slots, _ = read_programme(io.BytesIO(content))
    for slot in slots:
        check_texts(slot.session, slot.room, *(text for each in slot.authors for text in each))
    return check_records(slot.record for slot in slots)


def attendees(content):
    invitees, _ = read_attendee_list(io.BytesIO(content))
    check_texts(*(text for invitee in invitees for text in invitee))
    return invitees


def staff(content):
    members, _ = read_staff(io.BytesIO(content))
    for member in members:
        check_texts(member.label, member.name, links=[member.page, member.photo_url])
    return members


def design(content):
    design_problems(read := read_design(content))
    return read


WRITTEN = {key: each.write([RECORD, RECORD]).encode() for key, each in FORMATS.items()}
JSON_FILES = [orjson.dumps(SNAPSHOT), *(each for each in WRITTEN.values() if each[:1] == b"[")]
SHEET, WORKBOOK = "xl/worksheets/sheet1.xml", files.workbook_parts(TABLE)
# Each reader, a sound file, and its damage if that is not of the usual kind.
READERS = {
    **{key: (papers, content) for key, content in WRITTEN.items()},
    "snapshot": (papers, (orjson.dumps(SNAPSHOT) + b"\n") * 2),
    "JSON values": (papers, JSON_FILES[1], st.one_of(*map(reshaped, JSON_FILES))),
    "Web of Science": (papers, WEB_OF_SCIENCE),
    "gzip": (papers, gzip.compress(CSV, mtime=0)),
    "zip": (papers, files.zipped({"a.csv": CSV, "b.txt": WEB_OF_SCIENCE})),
    "xlsx": (
        papers,
        files.zipped(WORKBOOK),
        damaged(WORKBOOK[SHEET]).map(lambda sheet: files.zipped(WORKBOOK | {SHEET: sheet})),
    ),
    "pasted list": (pasted, b"1. arXiv:2403.00001v2\nhttps://doi.org/10.1234/abc\nA made-up title"),
    "programme": (programme, CSV),
    "attendee list": (attendees, CSV),
    "staff list": (staff, CSV),
    "design": (design, PRESETS["controlled"].read_bytes()),
    "photo": (thumbnail, files.photo().content),
}


@pytest.mark.parametrize("name", READERS)
def test_a_damaged_file_is_read_soundly_or_refused(name):
    read, sound, *special = READERS[name]
    assert read(sound)

    @given(special[0] if special else damaged(sound))
    def read_or_refused(content):
        with suppress(Refusal):
            read(content)

    read_or_refused()


def test_a_damaged_account_file_is_refused_or_leaves_an_account_that_works(site):
    reader, sound = site.stranger, export_account(site.owner.user)
    load_account(site.colleague.user, sound)

    @settings(max_examples=60, suppress_health_check=HealthCheck)
    @given(reshaped(sound))
    def loaded_or_refused(content):
        with undone(), suppress(Refusal):
            load_account(reader.user, content)
            export_account(reader.user)
            for path in ("/", "/saved/", "/advisors/"):
                assert reader.client.get(path, follow=True).status_code == 200

    loaded_or_refused()
