"""What the pages of every app, and admin's, have in common."""

import pytest
from playwright.sync_api import expect

from papers.records import Record
from tests.fixtures.browser import DESKTOP, PHONE, assert_accessible, press
from whypaper.jobs.schedule import enqueue_due

pytestmark = pytest.mark.usefixtures("transactional_db")

SECTIONS = {
    "/feeds/": "Feeds",
    "/library/": "Feeds",
    "/papers/": "Search",
    "/saved/": "Saved",
    "/advisors/": "Advisors",
    "/conferences/": "Conferences",
    "/sources/": "Admin",
    "/admin/": "Admin",
    "/admin/accounts/user/": "Admin",
}
WAITING_LINE = "parseFloat(getComputedStyle(document.documentElement, '::before').width) > 0"


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_an_empty_site_has_one_navigation_and_one_left_edge(open_page, admin_user, viewport):
    page = open_page(admin_user, viewport=viewport)
    for address, section in SECTIONS.items():
        page.goto(address)
        expect(page.locator(".masthead [aria-current]")).to_have_text(section)
        title, brand = (page.locator(name).bounding_box() for name in ("h1", ".brand"))
        assert title["x"] == brand["x"], address


def test_readers_are_not_offered_admin(owner_client):
    assert "/admin/" not in owner_client.get("/feeds/").text


@pytest.mark.parametrize("color_scheme", ["light", "dark"])
def test_admin_fits_a_phone(open_page, admin_user, sample_corpus, color_scheme):
    enqueue_due()
    page = open_page(admin_user, viewport=PHONE, color_scheme=color_scheme)
    page.goto("/admin/")
    assert_accessible(page)
    for name in ("Jobs", "Papers", "Users"):
        page.goto("/admin/")
        page.get_by_role("link", name=name, exact=True).click()
        expect(page.locator("h1")).to_have_text(name)
        page.wait_for_load_state()
        table = page.locator("#result_list").bounding_box()
        assert table["x"] + table["width"] <= PHONE["width"]
    assert_accessible(page)


def test_a_slow_answer_shows_a_line_until_it_comes(open_page, owner, sample_corpus):
    page, held = open_page(owner), []
    page.goto("/papers/")
    page.route("**/*q=privacy*", lambda route: held.append(route))
    assert not page.evaluate(WAITING_LINE)
    page.get_by_label("Search papers").fill("privacy")
    page.wait_for_function(f"() => {WAITING_LINE}")
    held[0].continue_()
    page.wait_for_function(f"() => !({WAITING_LINE})")


def test_a_slow_form_says_so_and_takes_no_second_click(open_page, owner):
    page = open_page(owner)
    page.goto("/library/")
    page.route("**/library/", lambda route: route.fulfill(status=204))  # the page stays
    page.get_by_label("Paste a list").fill("arXiv:1706.03762")
    page.get_by_role("button", name="Import").click(no_wait_after=True)
    expect(page.get_by_role("button", name="Reading…")).to_be_disabled()


def test_an_empty_list_in_admin_says_how_to_begin(admin_client):
    assert "starts one from a preset" in admin_client.get("/admin/studies/study/").text
    assert "from a preset" not in admin_client.get("/admin/studies/study/?q=none").text


def test_a_slow_download_shows_that_it_is_coming(open_page, owner):
    page, held = open_page(owner), []
    page.goto("/account/")
    page.route("**/account/download/", lambda route: held.append(route))
    with page.expect_request("**/account/download/"):
        page.get_by_role("link", name="Download my data").click()
    expect(page.get_by_role("link", name="Gathering…")).to_be_visible()
    with page.expect_download() as download:
        held[0].continue_()
    assert download.value.suggested_filename.startswith("whypaper-owner-")

    page.get_by_label("Load a download").set_input_files(__file__)
    page.get_by_role("button", name="Load").last.click()
    expect(page.locator("aside").get_by_role("alert")).to_contain_text("not JSON")


def test_a_refusal_goes_with_the_next_action(open_page, owner, sample_corpus):
    page = open_page(owner)
    page.goto("/papers/?q=privacy")
    refusal = {"status": 400, "content_type": "text/plain", "body": "Not now."}
    page.route("**/bookmark/", lambda route: route.fulfill(**refusal), times=1)
    press(page, "Save")
    expect(page.locator("#toast")).to_have_text("Not now.")
    press(page, "Save")
    assert not page.locator("#toast").inner_text()


def test_the_controls_of_a_saved_paper_have_names_of_their_own(open_page, owner, add_papers):
    add_papers([Record("Horses", arxiv_id="2503.00001")])
    page = open_page(owner)
    page.goto("/papers/?q=horses")
    with page.expect_response("**/bookmark/"):
        press(page, "Save")
    page.goto("/saved/")
    expect(page.locator("article").get_by_text("Read", exact=True)).to_have_role("link")
    expect(page.get_by_role("checkbox", name="Mark as read")).to_be_visible()


def test_the_api_page_follows_the_systems_theme(open_page, owner):
    page = open_page(owner, color_scheme="dark")
    page.goto("/api/v1/docs/")
    expect(page.locator(".opblock").first).to_be_visible()
    expect(page.locator(".masthead")).to_have_css("background-color", "rgb(29, 32, 38)")
    assert_accessible(page)
    page.emulate_media(color_scheme="light")
    expect(page.locator("html")).not_to_have_class("dark-mode")
    expect(page.locator(".masthead")).to_have_css("background-color", "rgb(255, 255, 255)")
