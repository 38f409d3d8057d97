"""Every upload past a limit is refused, by name, in little memory, and leaves nothing behind."""

import gzip
import io
import tracemalloc
import zipfile
from functools import cache

import pytest
from django.contrib.messages import get_messages
from django.test.client import BOUNDARY, MULTIPART_CONTENT

from advisors.models import Directory
from conferences.models import Conference
from harvests.models import Upload
from harvests.uploads import import_upload
from library.models import Import
from papers.models import Paper
from studies.models import Study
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
    content = b"title,name\nA title,Ada Lee\n".ljust(UNPACKED_SIZE, b"\n")
    if kind == "gzip":
        return gzip.compress(content)
    if kind == "cut-off zip":  # with no directory that would state its size
        return packed("zip")[:-100]
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml" if kind == "xlsx" else "table.csv", content)
        if kind == "xlsx":
            archive.writestr("[Content_Types].xml", "<Types/>")
    return output.getvalue()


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


@pytest.mark.parametrize(
    "content",
    [b"@a{k,title={x}}" * 130_000, b"[\n" + b"{}," * 600_000 + b"{}]"],
    ids=["BibTeX", "JSON"],
)
@pytest.mark.parametrize("name", ["library", "sources"])
def test_too_many_records_in_a_file_that_is_parsed_whole(refusal_of, settings, name, content):
    settings.MAX_UPLOAD_RECORDS = 100
    assert "at most 100 records" in refusal_of(name, gzip.compress(content))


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
