import csv
import gzip
import io
import zipfile
from contextlib import suppress
from dataclasses import astuple, replace
from datetime import date

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from common.errors import Refusal
from common.spreadsheets import unguarded, write_csv
from papers.formats import read_pasted, read_records
from papers.formats.names import people
from papers.formats.writing import FORMATS
from papers.records import Record
from papers.text import one_line, paragraphs

AWKWARD = [
    *"{}\\$%&#_~^\"'`,;=+-@<>|()[] \t\n",
    *(
        "--",
        "``",
        "''",
        " and ",
        "<i>",
        "</i>",
        "&amp;",
        "$x^2$",
        "\\emph",
        "Jr.",
        "van ",
        "é",
        "中",
    ),
    *("\nER  - \n", "\nTY  - GEN", "\n@misc{a,", "\n% a = b", ",\nyear = {", "https://a.org/~b"),
    *("n/a", "word", "arXiv:1706.03762", "\n```\n", "family="),
]
texts = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=3), max_size=8).map("".join)
lines = texts.map(one_line)
# In a table, a semicolon is what sets names apart.
names = lines.filter(lambda name: ";" not in name)
days = st.dates(date(1500, 1, 1), date(2099, 1, 1))


@st.composite
def records(draw):
    day = draw(days)
    published, precision = draw(
        st.sampled_from(
            [
                *((None, "day"), (day, "day"), (day.replace(day=1), "month")),
                (day.replace(month=1, day=1), "year"),
            ]
        )
    )
    return Record(
        title=draw(lines.filter(bool)),
        abstract=draw(lines),
        authors=people(draw(st.lists(names, max_size=3))),
        published=published,
        date_precision=precision,
        categories=draw(st.sampled_from([(), ("cs.LG", "hep-th")])),
        arxiv_id=draw(st.sampled_from(["", "2501.10000", "solv-int/9701001"])),
        doi=draw(st.sampled_from(["", "10.1002/(sici)1<2::a_b>3.0.co;2-#"])),
        venue=draw(lines.filter(lambda venue: "arXiv" not in venue)),
        url=draw(st.sampled_from(["", "https://example.org/~a_b?c=%20&d#e"])),
        note=paragraphs(draw(texts)),
        read=draw(st.booleans()),
    )


def read(data):
    return list(read_records(io.BytesIO(data)))


@pytest.mark.parametrize("key", FORMATS)
@given(written=st.lists(records(), max_size=3))
def test_an_export_reads_back_the_same(key, written):
    found = read(FORMATS[key].write(written).encode())
    assert [replace(record, position="") for record in found] == written


PAPER = Record(
    title="BERT & 50% less",
    authors=("Jan van der Berg",),
    published=date(2025, 1, 1),
    date_precision="month",
    arxiv_id="2501.10000",
    note="=1+1",
)


def test_bibtex_is_fit_to_cite():
    text = FORMATS["bibtex"].write([PAPER, PAPER])
    assert "@misc{vanderberg2025bert,\n  title = {{BERT \\& 50\\% less}},\n" in text
    assert "author = {van der Berg, Jan}" in text and "@misc{vanderberg2025bert-2," in text


def test_numbers_stay_numbers_and_formulas_become_text():
    assert write_csv(["a", "b", "c"], [[-1.5, "-1+2", None]]).split()[1] == '-1.5,"\'-1+2",""'


@given(texts.filter(lambda text: "\0" not in text))
def test_no_cell_starts_like_a_formula_and_each_can_be_restored(text):
    _, [cell] = csv.reader(io.StringIO(write_csv(["a"], [[text]]), newline=""))
    assert not cell.lstrip().startswith(("=", "+", "-", "@"))
    assert unguarded(cell) == text


def sound_files():
    files = [format.write([PAPER] * 2).encode() for format in FORMATS.values()]
    files.append(b'{"id": "2501.10000", "title": "T", "authors_parsed": [["A", "B", ""]]}\n' * 2)
    files.append(b"PT J\nAU Lee, A\nTI T\nPY 2020\nER\n")
    book, saved, packed = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["title"])
    book.save(saved)
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo("a.bib"), files[0], zipfile.ZIP_DEFLATED)
    return [*files, gzip.compress(files[1], mtime=0), saved.getvalue(), packed.getvalue(), b""]


FILES = sound_files()
scraps = st.binary(max_size=8) | texts.map(str.encode)


@settings(max_examples=400)
@given(
    st.integers(0, len(FILES) - 1),
    st.lists(
        st.tuples(st.integers(0, 6000), st.integers(0, 8) | st.just(9999), scraps), max_size=4
    ),
)
def test_damaged_files_give_storable_records_or_a_refusal(which, edits):
    data = bytearray(FILES[which])
    for place, length, scrap in edits:
        start = place % (len(data) + 1)
        data[start : start + length] = scrap
    items = []
    with suppress(Refusal):
        items += read(data)
    with suppress(Refusal):
        items += read_pasted(data.decode(errors="surrogateescape"))
    for item in items:
        for value in astuple(item):
            text = "".join(value) if isinstance(value, tuple) else str(value)
            assert b"\0" not in text.encode()
