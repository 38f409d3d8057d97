import gzip
import io
import json
import random
import tracemalloc
import zipfile
from datetime import date

import pytest

from common.errors import Refusal
from papers.formats import read_records, read_upload
from papers.formats.names import arxiv_authors
from papers.formats.snapshot import arxiv_record
from papers.records import Record, Skipped

ENTRY = {
    "id": "0704.0001",
    "title": 'On Schr\\"odinger\n  bridges',
    "abstract": "  50% faster\nwhen $a<b$.\n",
    "authors": "C. Bal\\'azs and J. Doe Jr",
    "authors_parsed": [["Balázs", "C.", ""], ["Doe", "J.", "Jr", "Made-up University"]],
    "categories": "cs.LG stat.ML",
    "doi": "10.1000/ABC 10.1000/second",
    "journal-ref": None,
    "versions": [
        {"version": "v1", "created": "Mon, 2 Apr 2007 19:18:42 GMT"},
        {"version": "v2", "created": "Tue, 24 Jul 2007 20:10:27 GMT"},
    ],
    "update_date": "2008-11-26",
}
WORKBOOK_PARTS = {"[Content_Types].xml": "x", "xl/workbook.xml": "x"}
LINE = json.dumps(ENTRY).encode() + b"\n"


def read(data):
    return list(read_records(io.BytesIO(data)))


def zipped(data, **others):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in {"papers.json": data, **others}.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize("pack", [bytes, gzip.compress, zipped])
def test_a_line_becomes_a_clean_record(pack):
    assert read(pack(LINE)) == [
        Record(
            title="On Schrödinger bridges",
            abstract="50% faster when a<b.",
            authors=("C. Balázs", "J. Doe Jr"),
            published=date(2007, 4, 2),
            categories=("cs.LG", "stat.ML"),
            arxiv_id="0704.0001",
            version=2,
            updated=date(2008, 11, 26),
            doi="10.1000/abc",
            position="line 1",
        )
    ]


@pytest.mark.parametrize(
    ("updated", "expected"),
    [
        ("2025-05-23", (date(2025, 5, 23), "day")),
        ("23 May 2025", (date(2025, 5, 23), "day")),
        ("2026-05-23", (date(2025, 5, 1), "month")),
        (None, (date(2025, 5, 1), "month")),
    ],
)
def test_without_versions_the_id_gives_the_month(updated, expected):
    record = arxiv_record({"id": "2505.16152", "title": "T", "update_date": updated})
    assert (record.published, record.date_precision) == expected


def test_the_author_line_is_split_into_names():
    line = 'A. M\\"uller (1 and 2), Bo Li, Jr. and C. Roy, et al. ((1) Here, (2) There)'
    assert arxiv_authors(line) == ("A. Müller", "Bo Li Jr.", "C. Roy")


@pytest.mark.parametrize(
    ("broken", "reason"),
    [
        (LINE[:40] + b"\n", "not valid JSON"),
        (LINE.replace(b"bridges", b"\xe9"), "not valid JSON"),
        (LINE.replace(b"2008-11-26", b"02/03/2008"), "“02/03/2008”, is unclear"),
        (b"7\n", "not a JSON object"),
        (LINE.replace(b"0704.0001", b"nonsense"), "no arXiv id"),
        (json.dumps(ENTRY | {"title": " "}).encode() + b"\n", "no title"),
        (json.dumps(ENTRY | {"abstract": {}}).encode() + b"\n", "“abstract” is not text"),
    ],
)
@pytest.mark.parametrize("number", [1, 2])
def test_a_broken_line_is_named_and_the_rest_are_kept(broken, reason, number):
    items = read(LINE * (number - 1) + broken + b"\n" + LINE)
    skipped = items.pop(number - 1)
    assert skipped.position == f"line {number}" and reason in skipped.reason
    assert [item.arxiv_id for item in items] == ["0704.0001"] * number


@pytest.mark.parametrize("pack", [gzip.compress, zipped])
def test_an_archive_that_breaks_off_keeps_what_came_before(pack):
    draw = random.Random(1)
    lines = [json.dumps(ENTRY | {"abstract": draw.randbytes(200).hex()}) for _ in range(400)]
    data = pack("\n".join(lines).encode())
    *records, last = read(data[: len(data) // 2])
    assert 190 < len(records) < 205 and all(isinstance(item, Record) for item in records)
    assert "cut off" in last.reason
    with pytest.raises(Refusal, match="cut off"):
        read(data[:20])


def test_each_file_of_a_zip_is_accounted_for():
    record, skipped = read(zipped(LINE, **{"README.txt": "About", "__MACOSX/._papers": "x"}))
    assert record.position == "papers.json, line 1"
    assert isinstance(skipped, Skipped) and skipped.position == "README.txt"


def test_records_come_before_the_file_is_read_to_its_end():
    file = io.BytesIO(LINE * 5000)
    next(read_records(file))
    assert file.tell() < 200_000


@pytest.mark.parametrize(
    "pack",
    [bytes, gzip.compress, zipped, lambda data: zipped(data, **WORKBOOK_PARTS)],
)
def test_a_file_that_unpacks_past_the_limit_is_refused_at_once_in_little_memory(pack, settings):
    settings.MAX_UPLOAD_BYTES = 5 * 2**20
    file = io.BytesIO(pack(LINE + b" " * 20_000_000))
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match="limit of 5 MB"):
            read_upload(file)
        assert tracemalloc.get_traced_memory()[1] < 2**21
    finally:
        tracemalloc.stop()
