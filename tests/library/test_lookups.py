from dataclasses import replace

import pytest
from django_tasks_db.models import DBTaskResult

from feeds.lifecycle import create_feed
from library import lookups
from library.lookups import look_up_waiting
from library.tasks import look_up_imported_ids
from papers.models import Paper
from tests.fixtures.corpus import topic_ids
from tests.fixtures.feeds import FeedApi
from tests.fixtures.library import like_topic, on_topic, paste
from tests.stand_ins.server import Reply

pytestmark = pytest.mark.usefixtures("sample_corpus")


def outcomes(api, report):
    return api.get(f"/api/v1/imports/{report['id']}/").json()["papers"]


@pytest.fixture
def outside(services):
    """An arXiv id and a DOI that only the services know."""
    first, second = like_topic("robot grasping", 2, categories=("cs.RO",))
    services.openalex.add(replace(second, doi="10.1000/grasp"))
    return [services.arxiv.add(first).arxiv_id, "10.1000/grasp"]


def test_ids_are_looked_up_and_feeds_learn_from_them(api, owner, outside, monkeypatch):
    monkeypatch.setattr(lookups, "ROUND_SIZE", 1)
    report = paste(api, *outside, "10.1000/nobody", "1901.99999")
    assert report["waiting"] == 4
    assert DBTaskResult.objects.filter(task_path=look_up_imported_ids.module_path).exists()
    feed = FeedApi(api, create_feed(owner, "Ids", [p["id"] for p in report["papers"]]).pk)
    assert not any(term["rating"] for term in feed.terms())
    assert look_up_waiting() == 4
    papers = outcomes(api, report)
    assert [paper["lookup"] for paper in papers] == ["found", "found", "unknown", "unknown"]
    assert all(paper["private"] and paper["abstract"] for paper in papers[:2])
    assert set(feed.ids(limit=10)) <= set(topic_ids("robot grasping"))
    assert look_up_waiting() == 0


def test_a_doi_can_prove_to_be_a_corpus_paper(api, services):
    services.openalex.add(replace(on_topic("privacy", 1)[0], doi="10.1000/known"))
    report = paste(api, "10.1000/known")
    look_up_waiting()
    [paper] = outcomes(api, report)
    assert (paper["id"], paper["lookup"], paper["doi"]) == (topic_ids("privacy")[0], "found", None)


def test_one_service_being_down_delays_only_its_own_ids(api, services, outside):
    services.arxiv.then(*[Reply(status=503)] * 3)
    report = paste(api, *outside)
    look_up_waiting()
    delayed, found = outcomes(api, report)
    assert (delayed["lookup"], found["lookup"]) == ("waiting", "found")
    assert "arXiv" in delayed["lookup_problem"]
    assert "tried again" in api.get(f"/library/{report['id']}/").text


def test_offline_ids_wait_until_the_site_is_online(api, services, outside, settings):
    settings.OFFLINE = True
    report = paste(api, *outside)
    assert look_up_waiting() == 0 and not services.arxiv.requests
    assert "This site is offline" in api.get(f"/library/{report['id']}/").text
    settings.OFFLINE = False
    assert look_up_waiting() == 2


def test_a_record_removed_during_its_look_up_stays_removed(api, outside, monkeypatch):
    look_up = lookups.look_up

    def removing(**ids):
        Paper.objects.exclude(owner=None).delete()
        return look_up(**ids)

    monkeypatch.setattr(lookups, "look_up", removing)
    paste(api, *outside)
    look_up_waiting()
    assert not Paper.objects.exclude(owner=None).exists()
