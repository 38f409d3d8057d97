"""“Why not this paper?”, the word estimate and “Help it learn”."""

import pytest

from feeds.lifecycle import create_feed
from papers.records import Record
from tests.fixtures.corpus import topic_ids
from tests.fixtures.feeds import FeedApi


@pytest.mark.parametrize("place", [22, 45, 120, 300])
def test_applying_the_suggestion_brings_the_paper_into_the_top_twenty(feed_api, place):
    before = feed_api.ids()
    (key,) = feed_api.ids(offset=place - 1, limit=1)
    feed_api.post("ratings/", paper=before[0], rating="like")
    found = feed_api.get("why-not/", paper=key)
    assert found["rank"] == place
    assert 1 <= len(found["changes"]) <= 5
    assert found["lacks"]

    assert feed_api.post("why-not/", paper=key)["changes"] == []
    assert key in feed_api.ids(limit=20)
    assert set(feed_api.get("history/")["results"][0]["changes"]) == set(found["changes"])
    assert feed_api.post("undo-refresh/")["pending"] == 1
    assert feed_api.ids() == before


def test_the_suggestion_lifts_a_mute_and_names_what_counts_against(feed_api):
    *disliked, wanted = topic_ids("political misinformation")[1:9]
    for key in disliked:
        feed_api.post("ratings/", paper=key, rating="dislike")
    author = feed_api.client.get(f"/api/v1/papers/{wanted}/").json()["authors"][0]
    feed_api.post("terms/mute/", term=author, muted=True)
    feed_api.post("refresh/")

    found = feed_api.get("why-not/", paper=wanted)
    assert f"“{author}” unmuted" in found["changes"]
    assert found["against"] and all(part["contribution"] < 0 for part in found["against"])
    feed_api.post("why-not/", paper=wanted)
    assert wanted in feed_api.ids(limit=20)


def test_it_says_when_there_is_no_suggestion(feed_api, feed, add_papers):
    (foreign,) = add_papers([Record(title="Zwölf Boxkämpfer jagen Viktor quer")])
    feed_api.post("sliders/", sliders={"terms": 0})
    feed_api.post("refresh/")

    for key in (foreign.pk, feed.revision.liked[0]):
        assert feed_api.get("why-not/", paper=key)["changes"] is None
        assert "No small set" in feed_api.post("why-not/", status=400, paper=key)["detail"]


def test_the_estimate_is_seeded_and_finds_a_planted_word(feed_api):
    feed_api.post("terms/adjust/", term="robot", steps=10)
    feed_api.post("refresh/")
    key = next(p["id"] for p in feed_api.papers(limit=99) if p["id"] in topic_ids("robot grasping"))

    words = feed_api.get("estimate/", paper=key)["words"]
    assert words[0]["word"].lower().startswith("robot")
    assert words[0]["estimate"] > 0
    assert feed_api.get("estimate/", paper=key)["words"] == words


def test_it_asks_about_each_kind_of_contender_and_not_about_what_is_settled(
    sample_corpus, owner, api
):
    topics = ["privacy", "protein design", "climate modelling"]
    feed = FeedApi(api, create_feed(owner, "Mix", [topic_ids(name)[0] for name in topics]).pk)
    asked = feed.get("teach/")
    keys = {paper["id"] for paper in asked["papers"]}
    assert len(keys) == 5
    assert all(keys & set(topic_ids(name)[1:]) for name in topics)

    feed.post("terms/adjust/", term=asked["terms"][0]["term"], steps=1)
    feed.post("ratings/", paper=asked["papers"][0]["id"], rating="like")
    feed.post("refresh/")
    again = feed.get("teach/")
    assert asked["papers"][0] not in again["papers"]
    assert asked["terms"][0]["term"] not in [term["term"] for term in again["terms"]]
