"""Simultaneous requests, failures half way, and papers that change under a feed."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from unittest.mock import Mock

import pytest
from django.db import connection, connections

from feeds import feedback, revisions
from feeds.lifecycle import create_feed
from feeds.models import Feed, SavedPaper
from feeds.rankings import Ranking
from feeds.saving import save_paper
from papers.samples import sample_records
from papers.upsert import upsert


@pytest.mark.django_db(transaction=True)
def test_simultaneous_clicks_and_refreshes_all_count(feed):
    def act(number):
        try:
            own_copy = Feed.objects.get(pk=feed.pk)
            feedback.adjust(own_copy, "robot", 1)
            if number % 2:
                revisions.refresh(own_copy)
        finally:
            connections.close_all()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(act, range(8)))
    revisions.refresh(feed)

    assert Ranking(feed).standings().of("robot").rating == 8


def test_a_refresh_that_fails_applies_nothing(feed, sample_corpus, monkeypatch):
    feedback.adjust(feed, "robot", 1)
    feedback.rate(feed, sample_corpus.papers([50])[0], "like")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(Feed, "save", lambda *args, **kwargs: 1 / 0)
        revisions.refresh(feed)

    stored = Feed.objects.get(pk=feed.pk)
    assert (stored.revisions.count(), revisions.pending_counts([stored])[stored.pk]) == (1, 2)


def test_a_revision_cannot_be_changed(feed):
    with pytest.raises(ValueError, match="cannot be changed"):
        feed.revision.save()


@pytest.mark.django_db(transaction=True)
def test_ratings_and_notes_follow_a_private_record_to_its_public_version(
    sample_corpus, owner, add_papers
):
    record = replace(sample_records()[0], title="Health rumours in group chats", doi="10.1234/abc")
    (private,) = add_papers([replace(record, abstract="")], owner=owner)
    feed = create_feed(owner, "Mine", [private.pk])
    save_paper(owner, private, note="Cite this")
    (public,) = add_papers([record])

    feed = Feed.objects.get(pk=feed.pk)
    assert feed.revision.liked == [public.pk] != [private.pk]
    assert public not in [item.paper for item in Ranking(feed).page(250)[1]]
    assert list(owner.saved_papers.values_list("paper", "note")) == [(public.pk, "Cite this")]


@pytest.mark.django_db(transaction=True)
def test_a_feed_learns_once_however_many_of_its_records_become_public(
    sample_corpus, owner, monkeypatch
):
    records = [
        replace(each, title=f"{each.title} again", doi=f"10.1234/{number}")
        for number, each in enumerate(sample_records()[:30])
    ]
    feed = create_feed(owner, "Mine", [each.paper_id for each in upsert(records, owner=owner)])
    learning = Mock(wraps=revisions.learn_model)
    monkeypatch.setattr(revisions, "learn_model", learning)
    public = [each.paper_id for each in upsert(records)]

    assert Feed.objects.get(pk=feed.pk).revision.liked == public
    assert learning.call_count == 1


@pytest.mark.django_db(transaction=True)
def test_relearning_holds_no_lock_and_keeps_a_refresh_that_overtakes_it(
    feed, sample_corpus, monkeypatch
):
    learn = revisions.learn_model

    def overtaken(*arguments):
        assert not connection.in_atomic_block
        monkeypatch.setattr(revisions, "learn_model", learn)
        other_tab = Feed.objects.get(pk=feed.pk)
        feedback.rate(other_tab, sample_corpus.papers([50])[0], "like")
        feedback.adjust(other_tab, "robot", 1)
        revisions.refresh(other_tab)
        return learn(*arguments) | {"stale": True}

    monkeypatch.setattr(revisions, "learn_model", overtaken)
    revisions.relearn(feed, afresh=True)

    latest = Feed.objects.get(pk=feed.pk).revision
    assert 50 in latest.liked and latest.has_annotations and "stale" not in latest.model


def test_a_feed_may_be_deleted_as_it_is_relearned(feed, monkeypatch):
    draft = revisions.draft

    def deleted_first(*arguments, **options):
        Feed.objects.all().delete()
        return draft(*arguments, **options)

    monkeypatch.setattr(revisions, "draft", deleted_first)
    assert revisions.relearn(feed) is False


@pytest.mark.django_db(transaction=True)
def test_a_feed_whose_seed_became_public_ranks_as_a_new_one(sample_corpus, owner, add_papers):
    record = replace(sample_records()[0], title="Rumours", doi="10.1234/a", authors=("Zed Quill",))
    (private,) = add_papers([replace(record, abstract="")], owner=owner)
    feed = create_feed(owner, "Mine", [private.pk])
    public, _ = add_papers([record, replace(record, title="More rumours", doi="10.1234/b")])

    model = Feed.objects.get(pk=feed.pk).revision.model
    assert model == create_feed(owner, "New", [public.pk]).revision.model
    assert model["features"]["weights"]["authors"]


@pytest.mark.parametrize(
    ("own", "other", "merged"),
    [
        ("not relevant", "relevant", "not relevant\n\nrelevant"),
        ("One\n\nTwo", "Two", "One\n\nTwo"),
        ("One", "", "One"),
        ("", "Two", "Two"),
    ],
)
def test_merged_notes_lose_nothing_and_repeat_nothing(own, other, merged):
    kept = SavedPaper(note=own)
    assert (kept.absorb(SavedPaper(note=other)), kept.note) == (merged != own, merged)
