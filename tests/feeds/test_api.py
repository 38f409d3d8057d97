"""Feeds through the public API."""

from dataclasses import replace
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from papers.records import Record
from papers.samples import sample_records
from tests.fixtures.corpus import topic_ids
from tests.fixtures.feeds import FeedApi

MISINFORMATION = {*topic_ids("health misinformation"), *topic_ids("political misinformation")}


def new_feed(api, seeds, name="Feed"):
    response = api.post("/api/v1/feeds/", {"name": name, "seeds": seeds})
    assert response.status_code == 201, response.content
    return FeedApi(api, response.json()["id"])


def test_a_feed_recommends_its_topic_and_explains_each_paper(feed_api):
    papers = feed_api.papers(limit=15)

    assert {paper["id"] for paper in papers} <= MISINFORMATION
    assert [paper["score"] for paper in papers] == sorted(
        (p["score"] for p in papers), reverse=True
    )
    assert papers == feed_api.papers(limit=15)
    for paper in papers:
        explanation = feed_api.get("explanation/", paper=paper["id"])
        parts = {(p["source"], p["term"]): p["contribution"] for p in explanation["contributions"]}
        assert 2 <= len(paper["why"]) <= 4
        assert all(parts["terms", why["term"]] == why["contribution"] for why in paper["why"])
        assert sum(parts.values()) == pytest.approx(paper["score"], abs=1e-5)
        assert sum(paper["parts"].values()) == pytest.approx(paper["score"], abs=1e-5)
        assert explanation["rank"] == paper["rank"]


def test_every_listed_term_can_be_adjusted_by_its_label(feed_api):
    terms = feed_api.terms()

    assert len(terms) == 80
    assert terms[0]["rating"] == 1.0
    for term in terms:
        steps = -1 if term["rating"] else 1
        moved = feed_api.post("terms/adjust/", term=term["term"], steps=steps)
        assert moved["term"] == term["term"]
        assert moved["pending_rating"] == round(term["rating"] + steps / 10, 1)


def test_raising_a_term_brings_its_papers_in_and_undo_takes_them_out(feed_api):
    before = feed_api.ids(limit=60)
    assert feed_api.post("terms/adjust/", term="Robots", steps=10)["pending_rating"] == 1.0
    assert feed_api.ids(limit=60) == before

    assert feed_api.post("refresh/")["can_undo_refresh"]
    arrived = [p["id"] for p in feed_api.papers(limit=60, moves=True) if p["moved"] is None]
    assert arrived and set(arrived) <= set(topic_ids("robot grasping"))

    assert not feed_api.post("undo-refresh/")["can_undo_refresh"]
    assert feed_api.ids(limit=60) == before
    assert "nothing to undo" in feed_api.post("undo-refresh/", status=400)["detail"]


def test_dislikes_make_terms_count_against(feed_api):
    for key in topic_ids("political misinformation")[1:6]:
        feed_api.post("ratings/", paper=key, rating="dislike")
    feed_api.post("refresh/")

    against = feed_api.terms(show="against")
    assert against
    assert all(term["counts_against"] and term["rating"] == 0 for term in against)


def test_papers_are_named_in_any_way_and_other_versions_are_not_recommended(
    sample_corpus, add_papers, api
):
    twin = replace(sample_records()[0], title="Rumour detection on social media platforms")
    first, second = add_papers([replace(twin, arxiv_id=f"2501.0000{n}") for n in (1, 2)])
    names = ["2501.00001v2", "https://arxiv.org/abs/2501.00001", "10.48550/arXiv.2501.00001"]

    for name in [*names, first.pk]:
        feed = new_feed(api, [name])
        assert feed.get("papers/")["count"] == len(sample_corpus.index)
        assert feed.get("explanation/", paper=second.pk)["left_out"] == "rated"


def test_a_corpus_of_three_papers_makes_a_feed(add_papers, api):
    seed, near, far = add_papers(
        [
            Record(title="Graph neural networks", abstract="Graph networks for molecules."),
            Record(title="Molecules as graphs", abstract="A graph network predicts toxicity."),
            Record(title="Medieval poetry", abstract="Rhyme and metre in old songs."),
        ]
    )
    assert new_feed(api, [seed.pk]).ids() == [near.pk, far.pk]


def test_filters_are_inclusive(feed_api):
    paper = feed_api.papers()[0]
    day, category = paper["published"], paper["categories"][0]

    assert {p["published"] for p in feed_api.papers(since=day, until=day)} == {day}
    assert all(category in p["categories"] for p in feed_api.papers(category=category.upper()))
    assert feed_api.get("papers/", category="no.such") | {"snapshot": ""} == {
        "count": 0,
        "results": [],
        "snapshot": "",
    }


@pytest.mark.parametrize("sends_snapshot", [True, False])
def test_papers_that_arrive_during_paging_cause_no_repeats_or_gaps(
    feed_api, add_papers, sends_snapshot
):
    expected = feed_api.ids(limit=20)
    first = feed_api.get("papers/", limit=10)
    # Enough of them to bring a new vocabulary, and with it new scores for every paper.
    add_papers(
        replace(record, title=f"Again {number}: {record.title}", published=date(2026, 12, 1))
        for number, record in enumerate(sample_records()[:90])
    )
    if sends_snapshot:
        feed_api.papers()  # another client starts from the top
    pin = {"snapshot": first["snapshot"]} if sends_snapshot else {}

    assert [p["id"] for p in first["results"]] + feed_api.ids(
        limit=10, offset=10, **pin
    ) == expected
    assert feed_api.ids(limit=20) != expected


def test_a_copy_ranks_alike_and_then_goes_its_own_way(feed_api, api):
    feed_api.post("terms/adjust/", term="robot", steps=10)
    feed_api.post("refresh/")
    feed_api.post("ratings/", paper=feed_api.ids()[0], rating="dislike")
    copied = feed_api.post("copy/", status=201)
    copy = FeedApi(api, copied["id"])

    assert (copied["name"], copied["pending"]) == ("Copy of Misinformation", 1)
    assert copy.papers() == feed_api.papers()
    copy.post("undo-all/")
    assert feed_api.term("robot")["rating"] == 1.0
    assert api.patch(copy.base, {"name": "Mine"}).json()["name"] == "Mine"
    assert api.delete(copy.base).status_code == 204
    assert [feed["name"] for feed in api.get("/api/v1/feeds/").json()["results"]] == [
        "Misinformation"
    ]


def test_seeds_can_be_changed_but_not_all_removed(sample_corpus, api):
    old, new = topic_ids("privacy")[0], topic_ids("protein design")[0]
    feed = new_feed(api, [old], name="")

    assert "needs one seed" in feed.post("ratings/", status=400, paper=old, rating="none")["detail"]
    feed.post("ratings/", paper=new, rating="seed")
    feed.post("ratings/", paper=old, rating="none")
    feed.post("refresh/")
    assert [(r["paper"]["id"], r["rating"]) for r in feed.get("ratings/")["results"]] == [
        (new, "seed")
    ]
    assert set(feed.ids(limit=5)) <= set(topic_ids("protein design"))


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("terms/adjust/", {"term": "zzzz", "steps": 1}, "no term “zzzz”"),
        ("terms/adjust/", {"term": "robot", "steps": "many"}, "steps"),
        ("ratings/", {"paper": "2401.99999", "rating": "like"}, "2401.99999"),
        ("ratings/", {"paper": 9, "rating": "love"}, "rating"),
        ("sliders/", {"sliders": {"luck": 3}}, "no source “luck”"),
        ("sliders/", {"sliders": {"terms": 11}}, "10"),
        ("sliders/", {"sliders": {"terms": 0, "authors": 0, "categories": 0}}, "to rank by"),
        ("history/99/return/", {}, "no revision 99"),
    ],
)
def test_bad_input_names_its_cause_and_stores_nothing(feed_api, path, body, cause):
    assert cause in str(feed_api.post(path, status=400, **body))
    assert feed_api.get()["pending"] == 0


def test_ratings_past_the_limit_are_refused(feed_api, settings):
    settings.MAX_RATED_PAPERS = 5
    feed_api.post("ratings/", paper=100, rating="like")

    assert "at most 5" in feed_api.post("ratings/", status=400, paper=101, rating="like")["detail"]
    feed_api.post("ratings/", paper=100, rating="dislike")


def test_feeds_past_the_limit_are_refused(feed_api, settings):
    settings.MAX_FEEDS = 2
    feed_api.post("copy/", status=201)
    assert "at most 2 feeds" in feed_api.post("copy/", status=400)["detail"]


def test_saved_papers_keep_a_note_and_a_read_mark(sample_corpus, api, stranger_api):
    api.post("/api/v1/saved/", {"paper": 7, "note": "For the review"})
    api.post("/api/v1/saved/", {"paper": 7, "read": True})
    api.post("/api/v1/saved/", {"paper": 8})

    (read,) = api.get("/api/v1/saved/", {"read": True}).json()["results"]
    assert (read["id"], read["note"]) == (7, "For the review")
    assert api.get("/api/v1/saved/").json()["count"] == 2
    assert stranger_api.get("/api/v1/saved/").json()["count"] == 0
    assert api.delete("/api/v1/saved/7/").status_code == 204
    assert api.get("/api/v1/saved/").json()["count"] == 1


def test_similar_papers_share_the_topic(sample_corpus, api):
    key, *others = topic_ids("protein design")
    results = api.get(f"/api/v1/papers/{key}/similar/", {"limit": 5}).json()["results"]

    assert len(results) == 5
    assert {paper["id"] for paper in results} <= set(others)


def test_a_longer_page_costs_no_more_queries(feed_api):
    feed_api.papers()
    counts = []
    for limit in (5, 200):
        with CaptureQueriesContext(connection) as queries:
            feed_api.papers(limit=limit)
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 5


def test_more_feeds_cost_no_more_queries(api, feed_api, django_assert_num_queries):
    feed_api.post("ratings/", paper=feed_api.ids()[0], rating="like")
    with CaptureQueriesContext(connection) as queries:
        api.get("/api/v1/feeds/")
    count = len(queries)
    for _ in range(3):
        feed_api.post("copy/", 201)
    feed_api.post("refresh/")
    with django_assert_num_queries(count):
        feeds = api.get("/api/v1/feeds/").json()["results"]
    assert [feed["pending"] for feed in feeds] == [0, 1, 1, 1]
