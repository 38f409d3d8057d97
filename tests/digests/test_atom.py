from dataclasses import replace
from urllib.parse import urlsplit

import feedparser
import pytest
from playwright.sync_api import expect

from accounts.tokens import create_token
from digests.subscribing import subscription_of
from feeds.lifecycle import rename
from tests.fixtures.browser import PHONE, assert_accessible
from tests.fixtures.library import like_topic


@pytest.fixture
def path(feed_api):
    return urlsplit(feed_api.post("atom/")["address"]).path


def poll(client, path):
    parsed = feedparser.parse(client.get(path).content)
    assert not parsed.bozo and parsed.version == "atom10"
    return parsed


def stamps(parsed):
    return [(entry.id, entry.updated) for entry in parsed.entries]


def test_it_starts_with_the_best_and_adds_good_arrivals(client, path, feed_api, add_papers):
    first, best = poll(client, path), feed_api.papers()
    assert [entry.title for entry in first.entries] == [paper["title"] for paper in best]
    assert [tag.term for tag in first.entries[0].tags] == [why["term"] for why in best[0]["why"]]
    unchanged = client.get(path, headers={"If-None-Match": client.get(path)["ETag"]})
    assert unchanged.status_code == 304
    news = like_topic("health misinformation", 3)
    add_papers(news + like_topic("robot grasping", 5))
    later = poll(client, path)
    assert {entry.title for entry in later.entries[:3]} == {record.title for record in news}
    assert stamps(later)[3:] == stamps(first)


def test_it_follows_the_latest_revision(client, path, feed_api):
    before = poll(client, path)
    feed_api.post("ratings/", paper=feed_api.ids()[0], rating="dislike")
    assert stamps(poll(client, path)) == stamps(before)
    feed_api.post("refresh/")
    after = {entry.title for entry in poll(client, path).entries}
    assert before.entries[0].title not in after
    assert after >= {paper["title"] for paper in feed_api.papers(limit=10)}


def test_text_stays_text(client, path, feed, add_papers):
    poll(client, path)
    rename(feed, "<b>R&D</b>")
    [record] = like_topic("health misinformation", 1, series="<i>a</i> &amp; b")
    add_papers([replace(record, abstract=f"<img src=x> 1<2 \x07\ufffe {record.abstract}")])
    parsed = poll(client, path)
    entry = parsed.entries[0]
    assert (parsed.feed.title, entry.title) == (feed.name, record.title)
    assert entry.title_detail.type == "text/plain"
    assert "&lt;img src=x&gt; 1&lt;2" in entry.summary and "<img" not in entry.summary


def test_a_revoked_address_is_dead_and_ids_outlive_it(
    client, path, api, stranger_api, feed_api, owner
):
    ids = [entry.id for entry in poll(client, path).entries]
    assert stranger_api.get(f"{feed_api.base}atom/").status_code == 404
    api.delete(f"{feed_api.base}atom/")
    assert feed_api.get("atom/") == {"address": None}
    fresh = urlsplit(feed_api.post("atom/")["address"]).path
    assert client.get(path).status_code == 404
    assert [entry.id for entry in poll(client, fresh).entries] == ids
    owner.is_active = False
    owner.save()
    assert client.get(fresh).status_code == 404


def test_the_page(transactional_db, feed, open_page, owner, smtp):
    page = open_page(owner, viewport=PHONE)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"/feeds/{feed.pk}/subscribe/")
    page.get_by_role("button", name="Weekly").click()
    expect(page.locator("main")).to_contain_text("It goes to owner@example.org")
    page.get_by_role("button", name="Make an Atom address").click()
    path = urlsplit(page.locator("#atom-address").inner_text()).path
    assert_accessible(page)
    visitor = open_page()
    assert visitor.request.get(path).status == 200
    page.get_by_role("button", name="Revoke").click()
    expect(page.locator("main")).to_contain_text("no longer works")
    assert visitor.request.get(path).status == 404
    visitor.goto(urlsplit(subscription_of(feed).unsubscribe_address).path)
    visitor.get_by_role("button", name="Unsubscribe").click()
    expect(visitor.locator("h1")).to_have_text("You are unsubscribed")
    assert subscription_of(feed).frequency == "off"


@pytest.mark.parametrize("method", ["get", "post"])
def test_an_address_goes_with_a_token_that_has_seen_it(client, path, owner, feed, method):
    (stolen, secret), (other, _) = create_token(owner, "stolen"), create_token(owner, "other")
    ask = getattr(client, method)
    answer = ask(f"/api/v1/feeds/{feed.pk}/atom/", headers={"Authorization": f"Token {secret}"})
    assert answer.json()["address"].endswith(path)
    other.delete()
    assert client.get(path).status_code == 200
    stolen.delete()
    assert client.get(path).status_code == 404
