"""Feeds in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from feeds.lifecycle import create_feed
from papers.records import Record
from tests.fixtures.browser import PHONE, assert_accessible


def titles(page):
    return page.locator(".paper .card-title").all_inner_texts()


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=isinstance(name, str))


def refresh(page):
    with page.expect_navigation():
        page.locator("#refresh").click()


@pytest.fixture
def page(open_page, feed, owner):
    page = open_page(owner)
    page.goto(feed.get_absolute_url())
    return page


def test_the_whole_journey(open_page, sample_corpus, owner):
    page = open_page(owner)
    page.goto("/")
    page.get_by_label("Search papers").press_sequentially("vaccine misinfo")
    expect(page).to_have_url(re.compile("misinfo&"))
    for picked in range(1, 5):
        button(page, "Use as seed").first.click()
        expect(page.locator(".seeds li")).to_have_count(picked)
    page.reload()
    seeds = page.locator(".seeds li").all_inner_texts()
    assert_accessible(page)
    page.get_by_label("Name of the feed").fill("Rumours")
    button(page, "Generate feed").dblclick()

    expect(page.get_by_role("heading", level=1)).to_have_text("Rumours")
    assert owner.feeds.count() == 1
    original = titles(page)
    assert len(seeds) == 4 and len(original) == 25 and not set(original) & set(seeds)
    expect(page.locator("#standings li")).to_have_count(80)

    card = page.locator(".paper").first
    button(card, "Why this paper").click()
    expect(card.locator("mark").first).to_be_visible()
    assert 2 <= card.locator(".standings li").count() <= 4
    row = card.locator(".standings li").first
    term, rating = row.locator(".name").inner_text(), float(row.locator(".number").inner_text())
    button(row, f"Lower {term}").dblclick()
    in_sidebar = page.locator("#standings li").filter(has=button(page, f"Lower {term}"))
    expect(in_sidebar.locator(".number")).to_have_text(f"{rating - 0.2:.1f}")
    button(row, f"Mute {term}").click()
    expect(page.locator("#companions li").first).to_be_visible()
    assert_accessible(page)

    page.reload()
    assert titles(page) == original
    expect(page.locator("#refresh")).to_contain_text("2")
    button(page, "Preview").click()
    expect(page.get_by_role("dialog")).to_contain_text(original[0])
    assert_accessible(page)
    page.keyboard.press("Escape")
    refresh(page)
    new = [title for title in titles(page) if title not in original]
    assert original[0] not in titles(page)
    assert page.locator(".paper:has(.badge.good) .card-title").all_inner_texts() == new != []
    expect(page.locator("#changed")).to_contain_text(f"{len(new)} new")

    button(page, "Undo last refresh").click()
    expect(page.locator("#changed")).to_contain_text("Undone")
    assert titles(page) == original

    button(card, "More like this").dblclick()
    button(card, "Save").click()
    page.get_by_label("Search the vocabulary").fill("robot")
    button(page, re.compile("^Raise robots?$", re.I)).click(click_count=3)
    refresh(page)
    assert original[0] not in titles(page)
    expect(page.get_by_label("Search the vocabulary")).to_have_value("robot")
    page.get_by_label("Search the vocabulary").clear()
    page.get_by_label("Adjusted").check()
    expect(page.locator("#standings .number")).to_have_text(["0.3"])
    with page.expect_navigation():
        button(page, "Undo all").click()
    page.get_by_label("Adjusted").check()
    expect(page.locator("#standings")).to_contain_text("adjusted none")

    page.get_by_role("link", name="Saved").click()
    assert titles(page) == original[:1]
    with page.expect_response("**/saved/write/"):
        page.get_by_role("textbox").fill("Read on the train")
    page.reload()
    expect(page.get_by_role("textbox")).to_have_value("Read on the train")
    button(page, "Saved").click()
    expect(button(page, "Remove, with its note?")).to_be_visible()
    assert owner.saved_papers.count() == 1


def test_all_explanations_open_at_once_and_the_breakdown_sums_to_the_score(page):
    page.get_by_role("link", name="Open all explanations").click()
    expect(page.locator(".paper .why:visible")).to_have_count(25)
    page.get_by_role("link", name="Full breakdown").first.click()

    parts = page.locator("#contributions tbody td.number").all_inner_texts()
    score = float(page.locator("#contributions tfoot .number").inner_text())
    assert len(parts) > 4
    assert sum(map(float, parts)) == pytest.approx(score, abs=5e-5 * (len(parts) + 1))


def test_unified_puts_a_papers_terms_in_the_sidebar_and_places_them(page, owner):
    owner.unified_explanations = True
    owner.save()
    page.reload()
    button(page, "Why this feed").click()
    expect(page.locator("#sidebar")).to_be_hidden()
    card = page.locator(".paper").nth(12)
    button(card, "Why this paper").click()

    names = page.locator("#paper-terms .name")
    expect(names.first).to_be_visible()
    expect(card.locator(".standings")).to_have_count(0)
    button(page, "Place among the feed's terms").click()
    placed = page.locator("#standings .placed .name")
    expect(placed).to_have_count(names.count())
    assert set(placed.all_inner_texts()) == set(names.all_inner_texts())


def test_two_tabs_lose_nothing(page, feed):
    other = page.context.new_page()
    other.goto(feed.get_absolute_url())
    for tab, expected in ((page, "0.9"), (other, "0.8")):
        top = tab.locator("#standings li").first
        top.locator(".i-minus").click()
        expect(top.locator(".number")).to_have_text(expected)
    refresh(page)
    other.locator("#standings .i-minus").nth(1).click()
    refresh(other)

    button(page, "Undo last refresh").click()
    expect(page.get_by_text("has changed since this page")).to_be_visible()
    assert feed.revisions.count() == 3


def test_filters_outlast_paging_and_refresh(page):
    page.get_by_label("Category", exact=True).select_option(index=1)
    expect(page).to_have_url(re.compile("category=."))
    category, first_page = page.get_by_label("Category", exact=True).input_value(), titles(page)
    page.get_by_role("link", name="Next").click()
    expect(page).to_have_url(re.compile("page=2"))
    assert not set(titles(page)) & set(first_page)
    page.get_by_text("Sources").click()
    page.get_by_role("slider", name="Authors").fill("0")
    refresh(page)

    expect(page.get_by_label("Category", exact=True)).to_have_value(category)
    expect(page.get_by_role("slider", name="Authors")).to_have_value("0")
    assert "page=" not in page.url


def test_a_feed_is_renamed_copied_and_deleted(page, owner):
    def choose(role, name):
        page.get_by_label("More about this feed").click()
        page.get_by_role(role, name=name).click()

    heading = page.get_by_role("heading", level=1)
    choose("link", "Rename")
    page.get_by_label("Name").fill("Rumours")
    button(page, "Rename").click()
    expect(heading).to_have_text("Rumours")
    choose("button", "Make a copy")
    expect(heading).to_have_text("Copy of Rumours")
    page.on("dialog", lambda dialog: dialog.accept())
    choose("button", "Delete")
    expect(page.locator(".card-title")).to_have_text(["Rumours"])


def test_why_not_brings_a_paper_in_with_one_click(page):
    page.get_by_role("link", name="Why not…?").click()
    page.get_by_label("Search papers").fill("protein")
    expect(page.locator(".card-title").first).to_contain_text(re.compile("protein", re.I))
    wanted = titles(page)[0]
    page.get_by_role("link", name="Why not this paper?").first.click()
    expect(page.locator("#why-not")).to_contain_text("misinformation")
    button(page, "Estimate with LIME").click()
    expect(page.locator("#estimate tbody tr")).to_have_count(12)
    button(page, "Bring it into the top 20").click()

    expect(button(page, "Undo last refresh")).to_be_visible()
    assert wanted in titles(page)[:20]


def test_the_keyboard_keeps_its_place(page):
    row = page.locator("#standings li").first
    row.locator(".i-minus").focus()
    for expected in ("0.9", "0.8"):
        page.keyboard.press("Enter")
        expect(row.locator(".number")).to_have_text(expected)
    like = button(page.locator(".paper").first, "More like this")
    like.press("Space")
    expect(like).to_have_attribute("aria-pressed", "true")
    expect(like).to_be_focused()


@pytest.mark.parametrize("options", [{}, {"color_scheme": "dark", "viewport": PHONE}])
def test_every_page_is_accessible(open_page, feed, owner, options):
    page, base = open_page(owner, **options), feed.get_absolute_url()
    for path in ("", "ratings/", "history/", "teach/", "papers/200/"):
        page.goto(base + path)
        assert_accessible(page)
    for path in ("/feeds/", "/papers/9/", "/saved/"):
        page.goto(path)
        assert_accessible(page)


def test_the_api_docs_are_browsable_and_accessible(open_page):
    page = open_page()
    page.goto("/api/v1/docs/")
    expect(page.get_by_text("/api/v1/feeds/{feed_id}/refresh/")).to_be_visible()
    assert_accessible(page)


def test_markup_in_papers_and_names_stays_text(open_page, add_papers, owner):
    markup = "<img src=x onerror=alert(1)> graph networks"
    seed, _ = add_papers(
        Record(title=f"{markup} {n}", abstract=markup, authors=(f"{markup} Lee",), doi=f"10.1/{n}")
        for n in ("one", "two")
    )
    page = open_page(owner)
    page.goto(create_feed(owner, markup, [seed.pk]).get_absolute_url())
    button(page, "Why this paper").click()

    expect(page.locator("mark").first).to_be_visible()
    assert titles(page) == [f"{markup} two"]
    expect(page.locator("main img")).to_have_count(0)


def test_an_empty_installation_says_what_to_do(owner_client):
    assert "import_papers" in owner_client.get("/", follow=True).text
