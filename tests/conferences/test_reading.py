import io
from datetime import datetime

import openpyxl
import pytest

from common.errors import Refusal
from conferences.reading.attendee_lists import Invitee, read_attendee_list
from conferences.reading.authors import read_authors
from conferences.reading.programmes import read_programme
from conferences.reading.times import read_when


def talks(text):
    return read_programme(io.BytesIO(text.encode()))


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        (
            "Ada Lee (Mila; McGill)*; Bo Chen (X (Y))",
            [("Ada Lee", "Mila; McGill"), ("Bo Chen", "X (Y)")],
        ),
        (
            "Ada Lee (A, Leeds), Bo Chen (B) and Cy Li",
            [("Ada Lee", "A, Leeds"), ("Bo Chen", "B"), ("Cy Li", "")],
        ),
        ("Ada (Addy) Lee (A); Bo (Bob) Chen", [("Ada Lee", "A"), ("Bo Chen", "")]),
        ("Lee, Ada*; Chen, Bo", [("Ada Lee", ""), ("Bo Chen", "")]),
        ("Ada Lee*, Bo Chen", [("Ada Lee", ""), ("Bo Chen", "")]),
        ("Ada Lee (A; Bo Chen (B)", [("Ada Lee", "A"), ("Bo Chen", "B")]),
        ("Ada Lee <ada@example.org>; Bo Chen (bo@example.org)", [("Ada Lee", ""), ("Bo Chen", "")]),
        ("", []),
    ],
)
def test_authors(cell, expected):
    assert read_authors(cell) == expected


def test_affiliations_in_a_column_of_their_own():
    def places(cell):
        return [author.affiliation for author in read_authors("Ada Lee; Bo Chen", cell)]

    assert [places(cell) for cell in ("A; B", "A", "A; B; C")] == [["A", "B"], ["A", "A"], ["", ""]]


@pytest.mark.parametrize(
    "cells",
    [
        ("", "2027-06-17T14:30:00", "2027-06-17T15:00:00"),
        ("17/06/2027", "14:30", "15:00"),
        ("Thursday 17 June 2027", "2:30 PM", "3 pm"),
        ("", "6/17/27 2:30 PM", "6/17/27 3:00 PM"),
        ("17.06.2027", "14.30", "15.00"),
        ("2027-06-17 00:00:00", "14:30–15:00", ""),
        ("", "46555.604166667", "46555,625"),
        ("46555", "0.604166667", "0.625"),
    ],
)
def test_times_however_they_are_spelled(cells):
    when = read_when(*cells, None)
    assert (when.start, when.end) == (datetime(2027, 6, 17, 14, 30), datetime(2027, 6, 17, 15))


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("01/02/2027 10:00,", "only one way"),
        ("10:00,11:00", "has no date"),
        ("2027-06-17 25:00,", "not a time of day"),
        ("2027-06-17 10:00,2027-06-17 09:00", "before it starts"),
        ("after lunch,", "after lunch"),
    ],
)
def test_an_unclear_time_is_refused_with_its_line(row, cause):
    with pytest.raises(Refusal, match=f"line 2.*{cause}"):
        talks(f"title,start,end\nA Talk,{row}\n")


def test_one_clear_date_settles_the_others():
    slots, _ = talks("title;start\nOne;01/02/2027 10:00\nTwo;13/02/2027 10:00\nThree;TBA\n```")
    assert [slot.when.start and slot.when.start.month for slot in slots] == [2, 2, None]


def test_a_workbook_with_a_title_above_and_a_row_without_one():
    book, file = openpyxl.Workbook(), io.BytesIO()
    start = datetime(2027, 6, 17, 9)
    for row in (
        ["Our programme"],
        [],
        ["Title", "Start", "Session"],
        ["A Talk", start, 3],
        ["", start],
    ):
        book.active.append(row)
    book.save(file)
    (slot,), (skipped,) = read_programme(io.BytesIO(file.getvalue()))
    assert (slot.record.title, slot.when.start, slot.session) == ("A Talk", start, "3")
    assert (skipped.position, skipped.reason) == ("row 5", "It has no title.")


def test_a_name_is_not_taken_for_an_empty_cell():
    invitees, _ = read_attendee_list(io.BytesIO(b"first name,surname,role\nNan,Na,NaN\n"))
    assert invitees == [Invitee("Nan Na")]


def test_an_attendee_list():
    text = (
        "First Name;Surname;E-mail;City;Country\nAda;Lee;ADA@Example.org;Leeds;UK\nBo;Chen;bo;;\n"
    )
    invitees, (skipped,) = read_attendee_list(io.BytesIO(text.encode()))
    assert invitees == [Invitee("Ada Lee", "ada@example.org", town="Leeds, UK")]
    assert skipped.reason == "“bo” is not an e-mail address."


@pytest.mark.parametrize(
    ("name", "count", "mentions"), [("ismir2024", 133, 580), ("vis2024", 428, 1857)]
)
def test_real_programmes(real_data, name, count, mentions):
    with (real_data / "conferences" / f"{name}.csv").open("rb") as file:
        slots, skipped = read_programme(file)
    authors = [author for slot in slots for author in slot.authors]
    assert (len(slots), skipped, len(authors)) == (count, [], mentions)
    assert all(
        1 < len(each.name.split()) < 6 and not set("()*;,") & set(each.name) for each in authors
    )
    assert sum(bool(each.affiliation) for each in authors) > mentions / 2


def test_a_row_of_totals_is_no_talk():
    slots, skipped = talks("title,authors,id\nTotal recall,,1\nTotal,Ada Lee,2\nTOTAL:,,2\n")
    assert [slot.record.title for slot in slots] == ["Total recall", "Total"]
    assert [(each.position, each.reason) for each in skipped] == [
        ("line 4", "It is a row of totals.")
    ]
