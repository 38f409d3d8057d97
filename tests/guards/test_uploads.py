"""Every upload past a limit is refused, by name, in little memory, and leaves nothing behind."""

import gzip
import io
import tracemalloc
from functools import cache
from unittest.mock import Mock

import pytest
from django.contrib.messages import get_messages
from django.test.client import BOUNDARY, MULTIPART_CONTENT

from advisors.models import Directory
from common.errors import Refusal
from conferences.models import Conference
from harvests.models import Upload
from harvests.uploads import import_upload
from library.models import Import
from papers.formats import read_upload
from papers.models import Paper
from papers.records import Record
from studies.models import Study
from tests.guards import files
from tests.guards.routes import Call
from tests.guards.visitors import File, Visitor

LIMIT = 2 * 2**20  # in place of 50 MB, so that the files are quick to make
UNPACKED_SIZE, MEMORY_CAP = 32 * LIMIT, 8 * LIMIT
PROGRAMME = File("programme.csv", b"title\nA talk\n")
CONFERENCE = (
    "/admin/conferences/conference/add/",
    {"name": "C", "slug": "c", "programme": PROGRAMME},
)
# The address, the rest of the form, and the file's field.
TABLES = {
    "library": ("/library/", {}, "file"),
    "library API": ("/api/v1/imports/", {}, "file"),
    "sources": ("/sources/upload/", {}, "file"),
    "programme": (*CONFERENCE, "programme"),
    "attendee list": (*CONFERENCE, "attendee_list"),
    "directory": ("/admin/advisors/directory/add/", {"name": "D"}, "people"),
}
NEVER_UNPACKED = {
    "account": ("/account/load/", {}, "file"),
    "account API": ("/api/v1/account/archive/", {}, "file"),
    "design": ("/admin/studies/study/add/", {"name": "S", "preset": "file"}, "file"),
}
UPLOADS = TABLES | NEVER_UNPACKED


@cache
def packed(kind):
    content = b"title,name\nA title,Ada Lee\n".ljust(UNPACKED_SIZE)
    if kind == "gzip":
        return gzip.compress(content)
    if kind == "cut-off zip":  # with no directory that would state its size
        return packed("zip")[:-100]
    if kind == "xlsx":
        return files.zipped({"xl/workbook.xml": content, "[Content_Types].xml": "<Types/>"})
    return files.zipped({"table.csv": content})


@pytest.fixture
def refusal_of(admin_user, settings):
    """Uploads a file, and gives what its sender is told."""
    settings.MAX_UPLOAD_BYTES = LIMIT
    sender = Visitor(admin_user)

    def told(name, content):
        path, form, field = UPLOADS[name]
        response = sender.send(Call("POST", path, body=form | {field: File("a.csv", content)}))
        for upload in Upload.objects.filter(finished=None):
            import_upload(upload)
            return upload.message
        return response.content.decode() + " ".join(map(str, get_messages(response.wsgi_request)))

    def refusal_of(name, content):
        told(name, b"\0" * 100)  # so that imports and templates are not counted
        tracemalloc.start()
        try:
            message = told(name, content)
            assert tracemalloc.get_traced_memory()[1] < MEMORY_CAP
        finally:
            tracemalloc.stop()
        for model in (Paper, Import, Conference, Directory, Study):
            assert not model.objects.exists()
        return message

    return refusal_of


class Unreadable(io.RawIOBase):
    def read(self, size=-1):
        pytest.fail("The body was read.")


@pytest.mark.parametrize("name", UPLOADS)
def test_a_large_upload_is_refused_unread(admin_client, name):
    request = {"CONTENT_LENGTH": str(51 * 2**20), "wsgi.input": Unreadable()}
    response = admin_client.generic(
        "POST", UPLOADS[name][0], BOUNDARY, MULTIPART_CONTENT, **request
    )
    assert response.status_code == 413 and b"at most 50 MB" in response.content


@pytest.mark.parametrize("kind", ["gzip", "zip", "cut-off zip", "xlsx"])
@pytest.mark.parametrize("name", TABLES)
def test_a_file_that_unpacks_past_the_limit(refusal_of, name, kind):
    assert "limit of 2 MB" in refusal_of(name, packed(kind))


@pytest.mark.parametrize("name", NEVER_UNPACKED)
def test_other_files_are_not_unpacked(refusal_of, name):
    message = refusal_of(name, packed("gzip"))
    assert "cannot be read as JSON" in message or "not valid YAML" in message


@pytest.mark.parametrize("name", TABLES)
def test_too_many_rows(refusal_of, settings, monkeypatch, name):
    settings.MAX_UPLOAD_RECORDS = 100
    monkeypatch.setattr("advisors.staff_lists.MOST_MEMBERS", 100)
    rows = (f"Title {n},Ada {n:b}".replace("0", "o").replace("1", "i") for n in range(40_000))
    assert "at most 100 " in refusal_of(name, "\n".join(["title,name", *rows]).encode())


@pytest.mark.parametrize("name", ["library", "programme"])
def test_a_workbooks_rows_are_counted_as_they_are_read(refusal_of, settings, name):
    settings.MAX_UPLOAD_RECORDS = 100
    rows = files.CELL.join([b"<row>", b"</row>"]) * 3000 + b"<row><c><v>no number</v></c></row>"
    assert "at most 100 r" in refusal_of(name, files.workbook({b"</sheetData>": rows}))


ONE_RECORD = {
    "BibTeX": ("@string{j = {J}}\n@Comment{x}\n", "@misc{k#, title={On #}}\n"),
    "RIS": ("", "TY  - GEN\r\nTI  - CITY  - #\r\nER  - \r\n"),
    "Web of Science": ("FN Clarivate\n", "PT J\nTI Title #\nER\n"),
    "CSV": ("title,abstract\n", "Title #,Text\n"),
    "JSON Lines": ("", '{"title": "Title #"}\n'),
    "list": ("", "Title #\n"),
}


@pytest.mark.parametrize("kind", ONE_RECORD)
@pytest.mark.parametrize("in_zip", [False, True])
def test_records_are_counted_exactly_and_before_they_are_cleaned(
    settings, monkeypatch, kind, in_zip
):
    def upload(count):
        start, record = ONE_RECORD[kind]
        content = (start + "".join(record.replace("#", str(n)) for n in range(count))).encode()
        return read_upload(io.BytesIO(files.zipped({"papers": content}) if in_zip else content))

    settings.MAX_UPLOAD_RECORDS = 3000
    assert [type(each) for each in upload(3000)] == [Record] * 3000
    cleaning = Mock(return_value=Record("A title"))
    monkeypatch.setattr("papers.formats.entries.Entry.record", cleaning)
    with pytest.raises(Refusal, match="at most 3,000 records"):
        upload(3001)
    assert cleaning.call_count <= 50  # a list is known by its first lines


CROWDED = {
    "BibTeX entries": (b"", b"@a{k}", "at most 50,000 records"),
    "BibTeX fields": (b"@a{k,", b"a=1,", "200,000 lines"),
    "JSON values": (b"[", b"{},", "200,000 lines"),
    "RIS lines": (b"TY  - GEN\r", b"a\r", "200,000 lines"),
    "cells": (b"title,name\n", b",", "200,000 lines"),
    "names": (b"title,authors\nT,", b"a;", "200,000 lines"),
}


@pytest.mark.parametrize("kind", CROWDED)
@pytest.mark.parametrize("name", ["library", "sources", "directory"])
def test_a_file_of_tiny_pieces(refusal_of, name, kind):
    start, piece, told = CROWDED[kind]
    assert told in refusal_of(name, gzip.compress(start + piece * (LIMIT // 2 // len(piece))))


@pytest.mark.parametrize(
    ("additions", "told"),
    [
        ({b"</sheetData>": b"<row>" + b"<c/>" * 150_000 + b"</row>"}, "200,000 lines"),
        ({b"</sheetData>": b'<row><c r="XFD1"/></row>' * 100}, "200,000 lines"),
        ({b"</sheetData>": b"<row>" + b"<c/>" * 90_000 + b"</row>"}, "tags in a row"),
        ({b"</cellXfs>": b"<xf></xf><row/>" * 1_000}, "styles and layout"),
        ({b"</sheets>": files.SHEET * 3}, "damaged"),
        ({b"<worksheet ": b'<!DOCTYPE a [<!ENTITY a "text">]>'}, "damaged"),
    ],
    ids=["cells", "gaps", "one row", "styles", "one sheet many times", "entities"],
)
def test_a_workbook_that_grows_as_it_is_read(refusal_of, monkeypatch, additions, told):
    monkeypatch.setattr("papers.formats.workbooks._MOST_TAGS", 2_000)
    assert told in refusal_of("library", files.workbook(additions))


def test_a_damaged_part_hides_no_others_from_the_limit(refusal_of):
    parts = files.workbook_parts([["title"], ["A title"]])
    parts["xl/worksheets/sheet1.xml"] += b" " * UNPACKED_SIZE
    content = files.zipped({"unused": b""} | parts).replace(b"unused", b"broken", 1)
    assert "damaged" in refusal_of("library", content)


def test_a_zip_of_too_many_files(refusal_of):
    content = files.zipped({str(number): b"" for number in range(11_000)})
    assert "at most 10,000 files" in refusal_of("library", content)


@pytest.mark.parametrize(
    ("papers", "told"),
    [(b"{}," * 600_000, "at most 500,000 records"), (b"{}," * 40_000, "papers[0].id: This field")],
    ids=["too many", "each a fault"],
)
def test_an_account_of_tiny_values(refusal_of, papers, told):
    document = b'{"format":"whypaper-account","version":1,"parts":{"library":{"papers":[%s{}]}}}'
    assert told in refusal_of("account API", document % papers)


def test_a_design_of_tiny_values(refusal_of):
    assert "at most 30,000 lines" in refusal_of("design", b"a: [" + b"a," * 200_000 + b"]")


def test_a_long_design(refusal_of):
    assert "at most 500 kB" in refusal_of("design", b"#" * 600_000)


@pytest.mark.parametrize(
    "line",
    [
        "  a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}]",
        "  a{0}: &a{0} {{<<: [*a{1}, *a{1}, *a{1}, *a{1}]}}",
    ],
)
@pytest.mark.parametrize("ending", ["", "steps: {a: {kind: *a9}}", "? *a9\n: 1"])
def test_a_design_that_multiplies_by_aliases(refusal_of, line, ending):
    lines = ["format: whypaper-study-1", "arms:", "  a0: &a0 {key: value}"]
    lines += [line.format(level, level - 1) for level in range(1, 10)]
    assert "errorlist" in refusal_of("design", "\n".join([*lines, ending]).encode())
