"""The community source: who counts, and what it gives away."""

import pytest
from django_tasks_db.models import DBTaskResult

from feeds import community
from feeds.models import Feed
from feeds.saving import save_paper
from feeds.tasks import follow_the_community, honour_withdrawals
from papers.records import Record
from tests.fixtures.corpus import topic_ids

FAR = topic_ids("protein design")[0]


@pytest.fixture
def share(feed, sample_corpus, django_user_model, monkeypatch):
    """Makes readers who saved one of the feed's seeds together with a paper far from it."""
    monkeypatch.setattr(community, "KEEP_FACTOR", 0)
    community.kept.until = 0
    papers = sample_corpus.papers([feed.revision.liked[0], FAR])

    def share(count, **fields):
        users = django_user_model.objects
        readers = [
            users.create_user(f"colleague{users.count()}", **{"shares_saves": True, **fields})
            for _ in range(count)
        ]
        for reader in readers:
            for paper in papers:
                save_paper(reader, paper)
        return readers

    return share


def community_part(feed_api, client):
    client.get(Feed.objects.get().get_absolute_url())
    Feed.objects.update(seen="2999-01-01T00:00Z")
    follow_the_community.call()
    parts = feed_api.get("explanation/", paper=FAR)["contributions"]
    return [part for part in parts if part["source"] == "community"]


def test_three_readers_lift_a_paper_and_are_not_named(feed_api, share, owner_client, sample_corpus):
    assert FAR not in feed_api.ids()
    share(3)

    (part,) = community_part(feed_api, owner_client)
    seed = sample_corpus.papers([Feed.objects.get().revision.liked[0]])[0]
    assert part["term"] == f"Other readers saved it with “{seed}”"
    (listed,) = [paper for paper in feed_api.papers() if paper["id"] == FAR]
    assert listed["parts"]["community"] == pytest.approx(part["contribution"])
    assert feed_api.get("explanation/", paper=FAR)["score"] == pytest.approx(listed["score"], 1e-4)


@pytest.mark.parametrize(
    "third", [{"shares_saves": None}, {"shares_saves": False}, {"is_participant": True}]
)
def test_a_third_reader_who_may_not_count_does_not(feed_api, share, owner, owner_client, third):
    share(2)
    share(1, **third)
    owner.shares_saves = True
    owner.save()
    feed_api.client.post("/api/v1/saved/", {"paper": FAR})

    assert community_part(feed_api, owner_client) == []


def test_taking_consent_back_takes_the_part_away_and_keeps_the_undo(feed_api, share, owner_client):
    reader, *_ = share(3)
    assert community_part(feed_api, owner_client)
    feed_api.post("terms/adjust/", term="robot", steps=1)
    feed_api.post("refresh/")
    Feed.objects.update(seen=None)
    reader.shares_saves = False
    reader.save()

    DBTaskResult.objects.get(task_path=honour_withdrawals.module_path).task.call()
    assert "community" not in feed_api.papers()[0]["parts"]
    feed_api.post("undo-refresh/")
    assert feed_api.term("robot")["rating"] == 0


def test_private_records_are_not_shared(share, add_papers):
    (reader,) = share(1)
    (private,) = add_papers([Record(title="An unpublished draft on rumours")], owner=reader)
    save_paper(reader, private)

    assert FAR in community.shared_saves().keys
    assert private.pk not in community.shared_saves().keys


def test_a_reader_is_asked_once(sample_corpus, owner, owner_client):
    save_paper(owner, sample_corpus.papers([FAR])[0])
    assert "May your liked" in owner_client.get("/saved/").text

    answered = owner_client.post("/saved/consent/", {"shares": ""}, follow=True)
    owner.refresh_from_db()
    assert owner.shares_saves is False
    assert "May your liked" not in answered.text
