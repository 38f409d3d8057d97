import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from conferences.invitations import invite
from conferences.reading.attendee_lists import Invitee
from papers.records import Record
from tests.fixtures.browser import DESKTOP, PHONE, assert_accessible
from tests.fixtures.conferences import PROGRAMME, import_programme

BASE = "/conferences/made-up/"


def test_the_list_follows_the_sliders_and_they_are_remembered(open_page, visitor):
    visitor.become("Flo Gray")
    page = open_page(visitor.user)
    page.goto(BASE)
    first = page.locator("article").first
    expect(first).to_contain_text("Misinformation on Social Media")
    expect(page.locator("#hint-bookmarks")).to_contain_text("You have no bookmarks yet")
    page.locator("article", has_text="Enzymes and").get_by_role("button", name="Bookmark").click()
    expect(page.get_by_role("button", name="Bookmarked")).to_be_visible()
    with page.expect_response("**/tune/papers/"):
        page.get_by_role("slider", name="My publications").fill("0")
    expect(first).to_contain_text("Enzymes and")
    expect(page.locator("#hint-bookmarks")).not_to_contain_text("no bookmarks")
    assert first.locator("rect").evaluate_all("all => all.map(each => each.classList[0])") == [
        f"series-{colour}" for colour in (1, 3, 4)
    ]
    first.get_by_role("button", name="Why").click()
    expect(first.locator("figure").first).to_contain_text("0/10")
    assert_accessible(page)
    page.goto(BASE)
    expect(page.get_by_role("slider", name="My publications")).to_have_value("0")


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_people_are_sorted_explained_and_connected_with(open_page, visitor, new_visitor, viewport):
    visitor.become("Ada Lee")
    visitor.post("me/", name="Me Myself", listed=True)
    hal = new_visitor("Hal Ives")
    hal.post(f"people/{visitor.attendee.person_id}/connect/")
    for each in (visitor, hal):
        each.bookmark(1, 3)
    page = open_page(visitor.user, viewport=viewport)
    page.goto(f"{BASE}people/")
    for _ in range(2):
        page.get_by_role("link", name="Name").click()
    expect(page.locator("tbody th").first).to_contain_text("Hal Ives")
    page.get_by_role("button", name="Accept").click()
    expect(page.get_by_role("button", name="Connected")).to_be_visible()
    for name in ("Hal Ives", "Cy Diaz"):
        page.locator("tr", has_text=name).first.get_by_role("button", name="Why").click()
    for picture in (".venn", ".path", ".map", ".topics"):
        expect(page.locator(picture).first).to_be_visible()
    assert_accessible(page)
    page.get_by_label("Far away").check()
    expect(page.locator(".map")).to_have_count(0)
    page.get_by_label("Find people").fill("sydney")
    expect(page.locator("tbody th")).to_have_text(["Flo Gray"])
    page.goto(f"{BASE}schedule/")
    expect(page.get_by_text("2 of them clash")).to_be_visible()
    assert_accessible(page)


def test_from_an_invitation_to_being_listed(open_page, conference, add_papers):
    add_papers([Record("Notes on Protein Folding", authors=("New Comer", "Ed Fox"))])
    conference.is_public = False
    conference.save()
    invite(conference, [Invitee("New Comer", "new@example.org")])
    page = open_page()
    page.goto(f"/conference-invitation/{conference.attendees.get().code}/")
    page.locator("[name=username]").fill("newcomer")
    for field in page.locator("[type=password]").all():
        field.fill("a long enough phrase")
    page.get_by_role("button", name="Make the account and join").click()
    page.get_by_role("button", name="Find my papers").click()
    page.get_by_label("0 ticked").click()
    page.get_by_role("button", name="These are mine").click()
    page.get_by_text("Upload a file").click()
    bibtex = b"@article{a, title={Yeast Enzymes at Home}, author={Comer, New}, year=2020}"
    page.locator("#own-file").set_input_files(
        {"name": "own.bib", "mimeType": "text/plain", "buffer": bibtex}
    )
    page.get_by_role("button", name="Add them").click()
    expect(page.get_by_role("button", name="Not mine")).to_have_count(2)
    page.get_by_label("List me").check()
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".badge.good")).to_have_text("Listed")
    assert_accessible(page)
    page.get_by_role("link", name="Talks").click()
    page.locator("article a").first.click()
    expect(page.locator("article h2")).to_contain_text("Protein Folding")
    page.get_by_role("button", name="Bookmark").click()
    expect(page.get_by_role("button", name="Bookmarked")).to_be_visible()
    page.reload()
    expect(page.get_by_role("link", name="New Comer")).to_be_visible()
    assert_accessible(page)


def test_text_stays_text(conference, visitor):
    import_programme(
        conference, "id,title,authors,room,url\n9,A <q x> B,Al <q x> Cox (<q x>),<q x>,javascript:x"
    )
    visitor.bookmark(9)
    visitor.post("me/", town="1, 2", name="<q x>", listed=True)
    person = conference.people.get(is_author=True).pk
    for path in (
        "",
        "people/",
        "schedule/",
        "you/",
        f"talks/{visitor.talk_id(9)}/",
        f"people/{person}/",
    ):
        page = visitor.client.get(BASE + path).text
        assert "&lt;q x&gt;" in page and "<q x>" not in page and "javascript:" not in page


@pytest.mark.parametrize("path", ["", "people/"])
def test_longer_lists_cost_no_more_queries(conference, visitor, path):
    def queries():
        visitor.client.get(BASE + path)
        with CaptureQueriesContext(connection) as made:
            assert visitor.client.get(BASE + path).status_code == 200
        return len(made)

    few = queries()
    import_programme(
        conference, "title,authors\n" + "".join(f"Talk {n},Al Cox{n}\n" for n in range(30))
    )
    assert queries() == few


def test_admin_shows_that_it_is_saving_and_links_to_what_is_missing(open_page, admin_user):
    page = open_page(admin_user)
    add = "/admin/conferences/conference/add/"

    def save():
        page.goto(add)
        page.get_by_label("Name").fill("Made Up")
        file = {"name": "talks.csv", "mimeType": "text/csv", "buffer": PROGRAMME.encode()}
        page.get_by_label("Programme").set_input_files(file)
        page.get_by_role("button", name="Save and continue").click(no_wait_after=True)

    def stay(route):
        route.fulfill(status=204) if route.request.method == "POST" else route.continue_()

    page.route(f"**{add}", stay)
    save()
    expect(page.get_by_role("button", name="Saving…")).to_be_disabled()
    page.unroute(f"**{add}")
    save()
    page.wait_for_url("**/change/")
    warnings = page.locator(".messagelist .warning")
    expect(warnings.get_by_role("link")).to_have_text(["Place the others", "Set the time zone"])
    page.get_by_role("link", name="Place the others").click()
    expect(page.locator("#result_list tbody th")).to_have_text(["Acme"])
