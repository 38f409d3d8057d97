"""What an explanation adds up to is the score beside it, whatever has changed since the ranking."""

import pytest
from playwright.sync_api import expect

from conferences.views.rows import hundredths
from tests.fixtures.browser import DESKTOP, PHONE, assert_accessible, press

BASE = "/conferences/made-up/"


def score_of(row):
    return float(row.locator(".score").inner_text())


def sum_of(explanation):
    expect(explanation.locator(".total")).to_be_visible()
    return round(sum(map(float, explanation.locator("figcaption .number b").all_inner_texts())), 2)


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_bookmark_rescores_the_talks_where_they_stand(open_page, visitor, viewport):
    page = open_page(visitor.user, viewport=viewport)
    page.goto(BASE)
    titles = page.locator("article h2")
    order = titles.all_inner_texts()
    similar, chosen = (
        page.locator(f"article:has(h2:has-text('{word}'))") for word in ("Diffusion", "Enzymes")
    )
    similar.get_by_role("button", name="Why").click()
    assert sum_of(similar) == score_of(similar) == 0
    expect(page.get_by_role("button", name="Rank again")).to_have_count(0)
    chosen.get_by_role("button", name="Bookmark").scroll_into_view_if_needed()
    top = chosen.bounding_box()["y"]

    chosen.get_by_role("button", name="Bookmark").click()
    expect(page.locator("#hint-bookmarks")).not_to_contain_text("no bookmarks")
    expect(page.get_by_text("Nothing ranks")).to_be_hidden()
    assert sum_of(similar) == score_of(similar) > 0
    assert titles.all_inner_texts() == order
    assert chosen.bounding_box()["y"] == pytest.approx(top, abs=1)
    expect(page.get_by_role("button", name="Rank again")).to_be_in_viewport()
    assert_accessible(page)

    press(page, "Rank again")
    expect(titles.first).to_contain_text("Enzymes")
    expect(titles.first).to_be_in_viewport()
    expect(page.get_by_role("button", name="Rank again")).to_have_count(0)


def test_an_explanation_brings_the_scores_that_others_have_changed(open_page, visitor, new_visitor):
    page = open_page(visitor.user)
    page.goto(BASE)
    new_visitor("Hal Ives").bookmark(1)
    first = page.locator("article").first
    first.get_by_role("button", name="Why").click()
    assert sum_of(first) == score_of(first) > 0


def test_a_connection_rescores_the_people(open_page, visitor, new_visitor):
    visitor.post("me/", name="Me Myself", listed=True)
    hal, ivy = new_visitor("Hal Ives"), new_visitor("Ivy Jones")
    hal.post(f"people/{ivy.attendee.person_id}/connect/")
    for each in (visitor, hal):
        ivy.post(f"people/{each.attendee.person_id}/connect/")
    page = open_page(visitor.user)
    page.goto(f"{BASE}people/")
    row = page.locator("tr", has_text="Hal Ives").first
    row.get_by_role("button", name="Why").click()
    explanation = page.locator(f"#why-{hal.attendee.person_id}")
    assert sum_of(explanation) == 0
    press(page, "Accept")
    expect(page.locator("#hint-interests")).not_to_contain_text("No listed attendee")
    assert sum_of(explanation) == score_of(row) == 0.5
    press(page, "Rank again")
    expect(page.locator("tbody th").first).to_contain_text("Hal Ives")


def test_the_page_of_a_talk_follows_its_bookmark(open_page, visitor):
    page = open_page(visitor.user)
    page.goto(f"{BASE}talks/{visitor.talk_id(1)}/")
    press(page, "Bookmark")
    expect(page.locator(".pictures")).not_to_contain_text("no bookmarks")
    assert sum_of(page) > 0


def test_a_slow_answer_does_not_undo_a_later_slider(open_page, visitor):
    page, held = open_page(visitor.user), []
    page.goto(BASE)
    page.route("**/scores/*", lambda route: held.append(route))
    with page.expect_request("**/scores/*"):
        press(page, "Bookmark")
    for name in ("My bookmarks", "Popular talks", "Popular authors"):
        page.get_by_role("slider", name=name).fill("0")
    with page.expect_response("**/tune/papers/"):
        held[0].continue_()
    expect(page.locator(".score")).to_have_text(["0.00"] * 5)


def test_nobody_unlisted_is_scored_or_explained(visitor, new_visitor):
    hidden = new_visitor("Hal Ives", listed=False).attendee.person_id
    asked = {"shown": [hidden, 10**30], "explained": [hidden, 10**30]}
    answer = visitor.client.get(f"{BASE}people/scores/", asked)
    assert answer.status_code == 200
    assert "score-" not in answer.text and "pictures-" not in answer.text


def test_rounded_parts_make_the_rounded_sum():
    assert hundredths([0.104, 0.103, 0.102, 0]) == [11, 10, 10, 0]
    assert hundredths([0.106, 0.107, 0.108, 0]) == [10, 11, 11, 0]
