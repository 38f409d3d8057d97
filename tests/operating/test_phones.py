"""Nothing is cut off or left without a meaning on a narrow phone."""

import pytest
from playwright.sync_api import expect

from tests.fixtures.advisors import MUSIC, papers_by
from tests.fixtures.browser import assert_accessible, press

pytestmark = pytest.mark.usefixtures("transactional_db")

NARROW = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
WORDS_BEFORE = "row => getComputedStyle(row, '::before').content"
PLACEHOLDER_FITS = "box => (box.value = box.placeholder, box.scrollWidth <= box.clientWidth)"


@pytest.mark.parametrize("address", ["/feeds/", "/sources/", "/admin/"])
def test_an_admin_sees_every_section(open_page, admin_user, address):
    page = open_page(admin_user, **NARROW)
    page.goto(address)
    for link in page.locator(".masthead nav a").all():
        expect(link).to_be_in_viewport(ratio=0.99)


def test_headings_become_ways_to_sort(open_page, admin_user, conference):
    page = open_page(admin_user, **NARROW)
    for address in ("/conferences/made-up/people/", "/admin/conferences/talk/"):
        page.goto(address)
        assert page.locator("thead tr").evaluate(WORDS_BEFORE) == '"Sort by"'
        assert_accessible(page)


def test_a_conference_shows_its_placeholders_whole(open_page, visitor):
    page = open_page(visitor.user, **NARROW)
    for path in ("", "people/"):
        page.goto(f"/conferences/made-up/{path}")
        assert page.get_by_role("searchbox").evaluate(PLACEHOLDER_FITS)


@pytest.mark.parametrize("path", ["", "teach/"])
def test_save_stands_beside_the_ratings(open_page, owner, feed, path):
    page = open_page(owner, **NARROW)
    page.goto(feed.get_absolute_url() + path)
    card = page.locator("article").first
    press(page, "Save")
    expect(card.get_by_role("button", name="Saved")).to_be_visible()
    like, save = (card.locator(name).bounding_box() for name in (".i-like", ".i-bookmark"))
    assert save["y"] == like["y"]


def test_the_tray_shows_five_seeds(open_page, owner, sample_corpus):
    page = open_page(owner, **NARROW)
    page.goto("/papers/?q=privacy")
    for count in range(1, 6):
        press(page, "Use as seed")
        expect(page.locator(".seeds li")).to_have_count(count)
    for seed in page.locator(".seeds li").all():
        expect(seed).to_be_in_viewport(ratio=0.99)


def test_a_long_keyword_stays_inside_an_advisors_details(open_page, owner, add_papers):
    keyword = "hydraulophone contrabassoon glockenspiel harpsichord sousaphone"
    add_papers(papers_by(["Zoe Quox"], MUSIC.replace("piano", keyword), 12))
    page = open_page(owner, **NARROW)
    page.goto("/advisors/")
    page.get_by_label("Add a keyword").fill(keyword)
    page.keyboard.press("Enter")
    press(page, "Details of Zoe Quox")
    expect(page.locator("#details .badge").first).to_have_text(keyword)
    assert page.locator("dialog[open]").evaluate("box => box.scrollWidth <= box.clientWidth")
    assert_accessible(page)
