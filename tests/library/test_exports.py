import csv
import io
import re
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.loader import render_to_string

from papers.formats import read_records
from papers.formats.writing import FORMATS
from papers.records import Record
from tests.fixtures.library import upload

pytestmark = pytest.mark.usefixtures("sample_corpus")
AWKWARD = Record("=SUM(A1) & 100% {odd}", "+1 abstract", ("Zoë Quill",), doi="10.1000/odd")


def titles(response):
    assert response.status_code == 200 and "attachment" in response["Content-Disposition"]
    return [record.title for record in read_records(io.BytesIO(response.content))]


def saved(api):
    fields = ("title", "abstract", "authors", "doi", "published", "note", "read")
    return [[each[name] for name in fields] for each in api.get("/api/v1/saved/").json()["results"]]


@pytest.mark.parametrize("key", FORMATS)
def test_saved_papers_come_back_the_same(api, stranger_api, owner, add_papers, key):
    odd, bare = add_papers([AWKWARD, Record(doi="10.1000/bare")], owner=owner)
    api.post("/api/v1/saved/", {"paper": 1, "note": "@first\nsecond line", "read": True})
    api.post("/api/v1/saved/", {"paper": odd.pk, "note": "-2"})
    api.post("/api/v1/saved/", {"paper": bare.pk})
    exported = api.get(
        "/api/v1/saved/export/", {"format": key}, HTTP_ACCEPT=FORMATS[key].content_type
    )
    assert exported.content == api.get(f"/saved/export/{key}/").content
    report = upload(stranger_api, SimpleUploadedFile("saved", exported.content))
    stranger_api.post(f"/api/v1/imports/{report['id']}/add/", {"saved": True})
    assert saved(stranger_api) == saved(api)
    assert len(titles(api.get(f"/saved/export/{key}/?show=unread"))) == 2
    assert len(titles(api.get(f"/api/v1/saved/export/?format={key}&read=true"))) == 1


def test_cells_stay_text(api, add_papers):
    [paper] = add_papers([replace(AWKWARD, venue="@venue")])
    api.post("/api/v1/saved/", {"paper": paper.pk, "note": "-cmd"})
    _, row = csv.reader(io.StringIO(api.get("/saved/export/csv/").text))
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in row)


@pytest.mark.parametrize("key", FORMATS)
def test_a_feed_is_exported_under_its_filters(api, feed, feed_api, key):
    category = feed_api.papers()[0]["categories"][0]
    query = {"since": "2026-01-01", "category": category, "limit": 7}
    shown = [paper["title"] for paper in feed_api.papers(**query)]
    assert shown and shown != [paper["title"] for paper in feed_api.papers(limit=7)]
    assert titles(api.get(f"/feeds/{feed.pk}/export/{key}/", query)) == shown
    assert titles(api.get(f"/api/v1/feeds/{feed.pk}/export/", {**query, "format": key})) == shown


def test_exports_refuse_what_they_cannot_give(api, stranger_api, feed):
    for path in (f"/feeds/{feed.pk}/export/csv/", f"/api/v1/feeds/{feed.pk}/export/"):
        assert stranger_api.get(path).status_code == 404
        assert api.get(path, {"limit": 10_001}).status_code == 400
    assert api.get("/saved/export/docx/").status_code == 400


def test_export_links_carry_the_filters_of_their_page(rf, feed):
    request = rf.get("/", {"since": "2026-06-01", "page": 2})
    links = render_to_string("library/export_links.html", {"feed": feed}, request)
    addresses = re.findall(r'href="(.*?)"', links)
    assert addresses == [f"/feeds/{feed.pk}/export/{key}/?since=2026-06-01" for key in FORMATS]
    links = render_to_string("library/export_links.html", {}, rf.get("/", {"show": "read"}))
    assert 'href="/saved/export/ris/?show=read"' in links
