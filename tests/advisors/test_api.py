import csv
import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.archive import export_account, load_account
from advisors import demo
from feeds.models import Feed
from papers.samples import TOPICS, sample_records
from tests.fixtures.advisors import ranked
from tests.fixtures.corpus import topic_ids

pytestmark = pytest.mark.usefixtures("sample_corpus")
BASE = "/api/v1/advisors/"


def save(api, **weights):
    keywords = [{"keyword": k.replace("_", " "), "weight": w} for k, w in weights.items()]
    assert api.put(f"{BASE}profile/", {"keywords": keywords}).status_code == 200


def test_the_score_is_the_sum_of_slider_times_similarity(api):
    alone = {k: {r["id"]: r["score"] for r in ranked(api, (k, 1))} for k in ("Privacy", "music")}
    results = ranked(api, ("Privacy", 9), ("music", 2))
    assert [r["score"] for r in results] == sorted((r["score"] for r in results), reverse=True)
    for each in results:
        expected = {k: w * alone[k].get(each["id"], 0) for k, w in (("Privacy", 9), ("music", 2))}
        assert each["parts"] == pytest.approx(expected)
        assert each["score"] == pytest.approx(sum(expected.values()))
    assert 0 < max(alone["music"].values()) < 1


def test_twenty_advisors_and_five_new_keywords(api):
    body = {"keywords": [{"keyword": "misinformation"}, {"keyword": "privacy"}]}
    answer = api.post(f"{BASE}rank/", body).data
    assert len(answer["results"]) == 20 < answer["count"]
    assert not {"citations", "h_index", "affiliation"} & answer["results"][0].keys()
    recommended = [each["keyword"] for each in answer["recommended"]]
    assert len(set(recommended) - {"misinformation", "privacy"}) == 5
    topics = ("health misinformation", "political misinformation", "privacy")
    text = " ".join(sample_records()[n].abstract for topic in topics for n in TOPICS[topic])
    assert all(keyword.lower() in text.lower() for keyword in recommended)
    assert api.post(f"{BASE}rank/?offset=3&limit=1", body).data["results"] == answer["results"][3:4]


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ([{"keyword": "xyzzy plugh"}], "No paper here is about “xyzzy plugh”"),
        ([{"keyword": '"-*'}], "No paper here"),
        ([{"keyword": "privacy", "weight": 11}], "less than or equal to 10"),
        ([{"keyword": "privacy", "weight": 0}], "greater than or equal to 1"),
        ([{"keyword": "robot"}, {"keyword": "Robots"}], "are one keyword"),
        ([{"keyword": "a" * 101}], "at most 100 characters"),
        ([{"keyword": "privacy"}] * 101, "at most 100 keywords"),
        ("privacy", "Expected a list"),
    ],
)
def test_refusals_name_the_cause(api, keywords, cause):
    response = api.post(f"{BASE}rank/", {"keywords": keywords})
    assert response.status_code == 400
    assert cause in response.content.decode()


@pytest.mark.parametrize("value", ["9" * 5_000, "9" * 30, "x\0", "-1"], ids=len)
def test_the_page_refuses_values_that_its_controls_never_send(owner_client, value):
    fields = ("keyword", "weight", "directory", "feed", "advisor")
    for path in ("add", "weigh", "directory", "start", "pick", "followed"):
        response = owner_client.post(f"/advisors/{path}/", dict.fromkeys(fields, value))
        assert response.status_code in (400, 404), path


def test_suggestions_and_descriptions(api):
    found = api.get(f"{BASE}keywords/", {"q": "misinf"}).data["results"]
    assert found
    assert all("misinformation" in each["keyword"].lower() for each in found)
    about = api.get(f"{BASE}keywords/about/", {"keyword": "grasping"}).data
    assert about["wikipedia"] is None
    assert about["related"]
    assert about["paper"]["id"] in topic_ids("robot grasping")


def test_details_give_the_evidence_and_co_authors(api):
    save(api, grasping=5)
    best = ranked(api, "grasping")[0]
    details = api.get(f"{BASE}people/{best['id']}/").data
    assert details["score"] == pytest.approx(best["score"])
    assert details["evidence"]
    for paper in details["evidence"]:
        assert best["name"] in paper["authors"]
        assert paper["id"] in topic_ids("robot grasping")
    partner = details["co_authors"][0]
    together = [r for r in sample_records() if {best["name"], partner["name"]} <= set(r.authors)]
    assert partner["papers"] == len(together)
    assert api.get(f"{BASE}people/nobody.0000000000000000/").status_code == 404


def test_a_shortlist_is_its_owners_alone_and_exports_as_text(api, stranger_api):
    save(api, privacy=5)
    best = ranked(api, "privacy")[0]
    for note in ("First", "=1+1"):
        pick = api.post(f"{BASE}shortlist/", {"advisor": best["id"], "note": note}).data
    [row] = csv.DictReader(
        io.StringIO(api.get("/advisors/shortlist.csv").content.decode("utf-8-sig"))
    )
    assert (row["name"], row["note"]) == (best["name"], "'=1+1")
    assert stranger_api.get(f"{BASE}shortlist/").data["count"] == 0
    assert stranger_api.get(f"{BASE}profile/").data["keywords"] == []
    assert stranger_api.delete(f"{BASE}shortlist/{pick['id']}/").status_code == 404
    assert stranger_api.post(f"/advisors/picks/{pick['id']}/note/").status_code == 404
    stranger_api.post(f"/advisors/picks/{pick['id']}/remove/")
    assert api.delete(f"{BASE}shortlist/{pick['id']}/").status_code == 204
    assert api.get(f"{BASE}shortlist/").data["count"] == 0


def test_from_an_abstract_to_a_feed_and_back(api, stranger_api):
    record = sample_records()[TOPICS["protein design"][0]]
    assert api.post(f"{BASE}profile/feed/").status_code == 400
    assert api.post(f"{BASE}profile/start/", {"abstract": "Hello there"}).status_code == 400
    keywords = api.post(f"{BASE}profile/start/", {"abstract": record.abstract}).data["keywords"]
    assert keywords[0]["weight"] == 10

    feed = api.post(f"{BASE}profile/feed/").data["id"]
    papers = api.get(f"/api/v1/feeds/{feed}/papers/?limit=5").data["results"]
    assert {paper["id"] for paper in papers} <= set(topic_ids("protein design"))
    term = api.get(f"/api/v1/feeds/{feed}/terms/", {"q": keywords[-1]["keyword"]}).data["results"][
        0
    ]
    assert term["rating"] == keywords[-1]["weight"] / 10

    save(api)
    again = api.post(f"{BASE}profile/start/", {"feed": feed}).data["keywords"]
    assert keywords[0]["keyword"] in [each["keyword"] for each in again]
    assert stranger_api.post(f"{BASE}profile/start/", {"feed": feed}).status_code == 404
    assert Feed.objects.count() == 1


def test_the_demo_shows_bars_that_are_split(api):
    best = ranked(api, *demo.INTERESTS.items())[0]
    assert min(best["parts"].values()) > best["score"] / 10


def test_the_demo_profile_moves_with_an_account(owner, stranger, api, stranger_api):
    demo.populate(owner)
    for _ in range(2):
        load_account(stranger, export_account(owner))
    assert stranger_api.get(f"{BASE}profile/").data == api.get(f"{BASE}profile/").data
    [theirs], [own] = (
        each.get(f"{BASE}shortlist/").data["results"] for each in (stranger_api, api)
    )
    assert theirs | {"id": own["id"]} == own
    for directory in api.get(f"{BASE}directories/").data["results"]:
        assert ranked(api, "robot", "retrieval", directory=directory["id"])


def test_a_longer_shortlist_costs_no_more_queries(api):
    save(api, privacy=5)
    counts = set()
    for advisor in ranked(api, "privacy")[:3]:
        api.post(f"{BASE}shortlist/", {"advisor": advisor["id"]})
        with CaptureQueriesContext(connection) as queries:
            assert advisor["name"] in api.get("/advisors/shortlist.csv").content.decode()
        counts.add(len(queries))
    assert len(counts) == 1
