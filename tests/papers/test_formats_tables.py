import io
import zipfile
from datetime import date

import openpyxl
import pytest

from common.errors import Refusal
from papers.formats import limits, read_records
from papers.formats.tables import read_table

COLUMNS = {"name": ("name", "full name"), "room": ("room",), "time": ("time",)}


def rows(data):
    file = io.BytesIO(data.encode() if isinstance(data, str) else data)
    read, skipped = read_table(file, COLUMNS, ["name"])
    found = {row.position: (row.cells["name"], row.cells["room"]) for row in read}
    found |= {each.position: each.position for each in skipped}
    return [found[position] for position in sorted(found)]


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, values in sheets.items():
        sheet = book.create_sheet(title)
        for row in values:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        'name,room\n"Lee, Ann",1\nBo,2\n',
        "\ufeffsep=;\r\n ROOM ;Full_Name;;\r\n1;Lee, Ann;;\r\n;;;\r\n2;Bo",
        "Staff list\nName\n\nname\troom\nLee, Ann\t1\nname\troom\nBo\t2",
        'name, room\n"Lee, Ann" , 1\nBo, 2\n',
        '```csv\n\x1b[1mname,room\x1b[0m\n"Lee, Ann",1\nBo,2\n```\n',
        workbook(
            About=[["Made up"]], Staff=[["Staff"], [], ["Room", "Name"], [1, "Lee, Ann"], [2, "Bo"]]
        ),
    ],
    ids=["plain", "excel", "titled", "typed", "copied", "xlsx"],
)
def test_tables_as_people_save_them(data):
    assert rows(data) == [("Lee, Ann", "1"), ("Bo", "2")]


@pytest.mark.parametrize(
    ("rest", "last"), [("Cy,3\n", "3"), ('"Cy","3"\n', "3"), ('Cy,3"\n', '3"'), ('Cy,""\n', "")]
)
@pytest.mark.parametrize("broken", ['"Ann,1', 'Ann,"1', '"Ann","1'])
def test_an_unclosed_quote_names_its_line_and_swallows_nothing(broken, rest, last):
    assert rows(f"name,room\n{broken}\nBo,2\n{rest}") == ["line 2", ("Bo", "2"), ("Cy", last)]


def test_a_cell_may_span_lines_and_later_lines_keep_their_numbers():
    text = 'name,room\nAnn,"Up,\n\nthen left, twice"\nLee, Bo,2\n'
    assert rows(text) == [("Ann", "Up,\n\nthen left, twice"), "line 5"]


def test_a_table_that_never_quotes_keeps_its_quotation_marks():
    assert rows('name\troom\n"Al" Roy\t1\n') == [('"Al" Roy', "1")]


def test_one_column_needs_no_quotes():
    assert rows("name\nLee, Ann\n") == [("Lee, Ann", "")]


def test_a_missing_column_is_named():
    with pytest.raises(Refusal, match="column named “name”"):
        rows("room,time\n1,2\n")


@pytest.mark.parametrize(
    ("part", "told"), [("word/document.xml", "a Word document"), ("xl/workbook.xml", "damaged")]
)
def test_other_office_files_are_told_what_they_are(part, told):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("[Content_Types].xml", "x")
        archive.writestr(part, "x")
    with pytest.raises(Refusal, match=told):
        rows(file.getvalue())


def test_ids_and_dates_survive_a_spreadsheet():
    sheet = [["Title", "arXiv", "Date"], ["A", 704.001, date(2007, 4, 2)], [1984, 2501.1, None]]
    records = read_records(io.BytesIO(workbook(Papers=sheet)))
    assert [(record.title, record.arxiv_id, record.published) for record in records] == [
        ("A", "0704.0010", date(2007, 4, 2)),
        ("1984", "2501.10000", None),
    ]


def test_one_clear_date_settles_the_order_of_day_and_month():
    first, _ = read_records(io.BytesIO(b"title,date\nA,02/03/2024\nB,25/03/2024\n"))
    assert first.published == date(2024, 3, 2)


def test_a_file_whose_every_line_opens_a_quote_is_refused():
    with pytest.raises(Refusal, match="Too many lines have a quote"):
        rows("name,room\n" + 'Ann","1\n' * 5000)


def test_a_workbooks_text_counts_towards_the_limit(settings):
    settings.MAX_UPLOAD_BYTES = 2**20
    file = io.BytesIO(workbook(Staff=[["name"], *[["a" * 30_000]] * 100]))
    with pytest.raises(Refusal, match="limit of 1 MB"):
        read_table(file, COLUMNS, ["name"])


@pytest.mark.parametrize("sign", [b"@comment{", b"PK\x01\x02"])
def test_a_sign_that_two_reads_share_is_counted_once(sign, settings, monkeypatch):
    settings.MAX_UPLOAD_RECORDS = 2
    monkeypatch.setattr(limits, "MOST_PACKED_FILES", 4)
    tally = limits.Tally()
    for byte in sign * 4:
        tally.add(bytes([byte]))
    with pytest.raises(limits.TooLarge, match=r"4 (BibTeX blocks|files)"):
        for byte in sign:
            tally.add(bytes([byte]))
