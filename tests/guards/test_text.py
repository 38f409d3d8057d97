"""Markup and formulas that came in through forms, files and the API are only ever text."""

import csv
import io
import zipfile
from dataclasses import replace
from datetime import timedelta
from urllib.parse import urlsplit

import icalendar
import lxml.etree
import lxml.html
import orjson
import pytest
from django.utils import timezone

from conferences.invitations import send_invitations
from conferences.models import Attendee, Conference
from digests.models import Subscription
from digests.sending import send_due
from papers.formats import read_records
from papers.formats.writing import FORMATS
from papers.models import Paper
from papers.records import Record
from studies.field_study.models import FieldStudy
from tests.guards.planting import BAD_LINK, FORMULA, planted, word_for
from tests.guards.routes import Call
from tests.guards.visitors import File

ON_PAGES = (
    "title", "abstract", "author", "venue", "upload", "harvest", "invitation", "writer",
    "private feed", "private note", "private token", "private record", "private file",
    "private pick", "directory", "department", "conference", "talk", "speaker", "institute",
    "keywords", "session", "room", "guest", "role", "employer", "consent", "study", "design",
    "answer", "invitee",
)  # fmt: skip
IN_TABLES = (
    "title", "author", "private note", "private pick", "department", "guest", "answer", "panel",
    "invitee",
)  # fmt: skip


def check_html(text):
    assert "<planted" not in text.lower()
    page = lxml.html.document_fromstring(text.strip() or "<p>", lxml.html.HTMLParser())
    assert not page.xpath("//*[@planted]")
    for _, _, link, _ in page.iterlinks():
        assert urlsplit(link).scheme in ("", "http", "https", "mailto"), link


def check_xml(text):
    document = lxml.etree.fromstring(text.encode())
    assert not document.xpath("//*[local-name() = 'planted' or @planted]")
    assert BAD_LINK not in document.xpath("//@href")
    for inner in document.xpath("//*[@type = 'html']/text()"):
        check_html(inner)


def check_csv(text):
    for row in csv.reader(io.StringIO(text.removeprefix("\ufeff"))):
        assert not [cell for cell in row if cell.lstrip().startswith(FORMULA)]


def check_calendar(text):
    for event in icalendar.Calendar.from_ical(text).events:
        assert event["SUMMARY"].startswith(planted("talk"))
        assert event.get("URL") != BAD_LINK


CHECKS = {"html": check_html, "xml": check_xml, "csv": check_csv, "calendar": check_calendar}


def documents_in(response):
    """Each with its kind."""
    content_type, content = response.get("Content-Type", ""), response.getvalue()
    if zipfile.is_zipfile(io.BytesIO(content)):
        archive = zipfile.ZipFile(io.BytesIO(content))
        names = [name for name in archive.namelist() if name.endswith(".csv")]
        return [("csv", archive.read(name).decode()) for name in names]
    return [(kind, content.decode()) for kind in CHECKS if kind in content_type]


def downloads_by_action():
    for path, model, action in (
        ("/admin/conferences/conference/", Conference, "download_links"),
        ("/admin/field_study/fieldstudy/", FieldStudy, "download_log"),
    ):
        chosen = list(model.objects.values_list("pk", flat=True))
        body = {"action": action, "_selected_action": chosen}
        yield Call("POST", path, body=body, allowed={"admin"})


def responses(site):
    """To every call, also as htmx makes it, and the page that it leads to with its message."""
    neo4j = Call("GET", "/admin/advisors/identity/export/neo4j/", allowed={"admin"})
    for call in [*site.calls(), *downloads_by_action(), neo4j]:
        visitor, filled = site.allowed_to(call) or site.visitor, call.filled(site.things)
        with visitor.trying():
            yield call, (response := visitor.send(filled))
            if response.status_code == 302:
                yield call, visitor.client.get(response["Location"])
        if filled.query and not call.is_api:
            for name in filled.query:  # what is typed into an address comes back in the page
                with visitor.trying():
                    echoed = replace(filled, query=filled.query | {name: planted("echo")})
                    yield call, visitor.send(echoed)


def test_every_page_and_download_keeps_planted_text_as_text(site):
    seen, faults = dict.fromkeys(CHECKS, ""), []
    for call, response in responses(site):
        for kind, text in documents_in(response):
            seen[kind] += text.lower()
            try:
                CHECKS[kind](text)
            except AssertionError as error:
                faults.append(f"{call}: {error!s:.300}")
    assert not faults, "\n".join(faults)
    expected = {
        "html": ON_PAGES,
        "csv": IN_TABLES,
        "xml": ["title", "author"],
        "calendar": ["talk"],
    }
    for kind, labels in expected.items():
        assert not [label for label in labels if word_for(label) not in seen[kind]], kind


def test_mail_keeps_planted_text_as_text(site, settings, mailoutbox):
    settings.EMAIL_CONFIGURED = True
    Subscription.objects.update(due=timezone.now() - timedelta(1), newest_paper=0)
    assert send_due() == {"sent": 1}
    assert send_invitations(Attendee.objects.all())
    digest, invitation, *_ = mailoutbox
    [(html, _)] = digest.alternatives
    check_html(html)
    assert word_for("title") in html and planted("title") in digest.body
    assert planted("private feed") in digest.subject
    assert planted("conference") in invitation.subject and not invitation.message().is_multipart()


LINKS = ["javascript:x", " JavaScript:x", "data:text/html,x", "file:///x", "//x.y"]


@pytest.mark.parametrize("key", FORMATS)
def test_a_link_in_a_file_of_papers_is_a_web_address_or_is_dropped(key):
    web = "https://example.org/paper"
    text = FORMATS[key].write([Record(title="A made-up paper", url=web)])
    for link in [web, *LINKS]:
        content = text.replace(web, link).encode()
        [record] = read_records(io.BytesIO(content), f"papers.{FORMATS[key].extension}")
        assert record.url == (web if link == web else "")


def test_a_link_in_an_account_file_is_a_web_address_or_is_dropped(site):
    own = Paper.objects.filter(pk=site.things["private_paper"])
    own.update(url=BAD_LINK)  # as if the file had been edited
    content = orjson.dumps(site.owner.get("/api/v1/account/archive/"))
    assert BAD_LINK.encode() in content
    with site.stranger.trying():
        site.stranger.post("/api/v1/account/archive/", file=File("account.json", content))
        assert set(Paper.objects.filter(owner=site.stranger.user).values_list("url")) == {("",)}
