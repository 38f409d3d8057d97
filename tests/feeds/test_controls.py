"""Sliders, mutes, the preview and the history."""

import pytest

from feeds.lifecycle import TERMS_ALONE, create_feed
from feeds.rankings import Ranking
from tests.fixtures.corpus import topic_ids


def test_with_the_other_sliders_at_zero_a_feed_is_exactly_the_term_model(feed, owner):
    ranking = Ranking(create_feed(owner, "Terms", feed.revision.liked, steering=TERMS_ALONE))
    terms = ranking.index.spaces["terms"]
    weights = ranking.revision.model["features"]["weights"]["terms"]
    expected = terms.by_row @ [weights.get(name, 0) for name in terms.names]

    assert ranking.scorer.scores == pytest.approx(expected, abs=1e-6)
    assert Ranking(feed).scorer.scores != pytest.approx(expected, abs=1e-6)


def test_a_slider_scales_its_part_once_it_is_applied(feed_api):
    before = feed_api.papers()[0]
    level = feed_api.get()["sliders"]["categories"]
    assert feed_api.post("sliders/", sliders={"categories": 1})["pending_sliders"] == {
        "categories": 1
    }
    assert feed_api.papers()[0] == before

    feed_api.post("refresh/")
    after = next(p for p in feed_api.papers(limit=250) if p["id"] == before["id"])
    assert after["parts"]["terms"] == before["parts"]["terms"]
    assert after["parts"]["categories"] == pytest.approx(before["parts"]["categories"] / level)


def test_a_muted_author_leaves_until_the_refresh_is_undone(feed_api):
    before = feed_api.ids(limit=250)
    author = feed_api.papers()[0]["authors"][0]
    assert feed_api.post("terms/mute/", term=author.upper(), muted=True)["source"] == "authors"
    assert feed_api.ids(limit=250) == before

    feed_api.post("refresh/")
    assert all(author not in paper["authors"] for paper in feed_api.papers(limit=250))
    assert feed_api.get("explanation/", paper=before[0])["left_out"] == "muted"
    assert [t["term"] for t in feed_api.terms(source="authors", show="adjusted")] == [author]

    feed_api.post("undo-refresh/")
    assert feed_api.ids(limit=250) == before


def test_muting_a_term_offers_those_that_travel_with_it(feed_api):
    related = feed_api.post("terms/mute/", term="vaccine", muted=True)["related"]
    health = set(topic_ids("health misinformation"))

    assert len(related) >= 3
    for term in related:
        found = feed_api.client.get("/api/v1/papers/", {"q": f'"{term["term"]}"'}).json()["results"]
        assert sum(paper["id"] in health for paper in found) > len(found) / 2


def test_the_preview_is_what_refresh_then_does(feed_api):
    before = feed_api.ids()
    feed_api.post("terms/mute/", term="vaccine", muted=True)
    feed_api.post("ratings/", paper=topic_ids("political misinformation")[5], rating="like")
    preview = feed_api.get("preview/")
    assert feed_api.get()["revision"] == 1
    assert len(preview["changes"]) == 2

    feed_api.post("refresh/")
    after = feed_api.ids()
    assert (
        [p["id"] for p in preview["entering"]] == [key for key in after if key not in before] != []
    )
    assert [p["id"] for p in preview["leaving"]] == [key for key in before if key not in after]


def test_the_history_returns_to_earlier_annotations_and_keeps_ratings(feed_api):
    feed_api.post("terms/adjust/", term="robot", steps=4)
    feed_api.post("refresh/")
    disliked = feed_api.papers()[0]
    feed_api.post("terms/adjust/", term="robot", steps=2)
    feed_api.post("sliders/", sliders={"terms": 2})
    feed_api.post("ratings/", paper=disliked["id"], rating="dislike")
    feed_api.post("refresh/")

    label = feed_api.term("robot")["term"]
    assert feed_api.get("history/")["results"][0]["changes"] == [
        f"“{label}” set to 0.6",
        "Terms slider set to 2",
        f"Disliked: {disliked['title']}",
    ]
    returned = feed_api.post("history/2/return/")
    assert (returned["revision"], returned["sliders"]["terms"]) == (4, 10)
    assert feed_api.term("robot")["rating"] == 0.4
    assert disliked["id"] not in feed_api.ids(limit=250)


def test_discarding_drops_only_what_is_pending(feed_api, feed):
    feed_api.post("terms/adjust/", term="robot", steps=1)
    feed_api.post("ratings/", paper=feed.revision.liked[0], rating="dislike")
    feed_api.post("ratings/", paper=200, rating="like")

    assert feed_api.post("discard/")["pending"] == 0
    assert [rating["rating"] for rating in feed_api.get("ratings/")["results"]] == ["seed"] * 4
