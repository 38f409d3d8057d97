"""What a returning reader opens on."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from feeds.models import Feed
from papers.indexing import update_index
from papers.models import Paper
from papers.samples import sample_records


@pytest.fixture
def arrive(feed, add_papers):
    """Adds papers on the feed's topic, to a corpus that has been here for a year."""
    Paper.objects.update(arrived=timezone.now() - timedelta(days=365))
    records = iter(sample_records()[:30])

    def arrive(count, days_ago=0):
        batch = [next(records) for _ in range(count)]
        keys = [p.pk for p in add_papers(replace(r, title=f"Anew: {r.title}") for r in batch)]
        Paper.objects.filter(pk__in=keys).update(arrived=timezone.now() - timedelta(days_ago))
        update_index(full=True)
        return set(keys)

    return arrive


def visit(client, feed, later=False):
    if later:
        Feed.objects.update(seen=timezone.now() - timedelta(days=1))
    response = client.get(feed.get_absolute_url())
    return response, {card.paper.pk for card in response.context["cards"]}


def test_a_returning_reader_opens_on_what_arrived_and_a_reload_keeps_it(owner_client, feed, arrive):
    assert visit(owner_client, feed)[0].context["when"] == "any"
    new = arrive(20)

    response, shown = visit(owner_client, feed, later=True)
    assert shown == new
    assert "New since your last visit" in response.text
    assert visit(owner_client, feed)[1] == new
    assert len(owner_client.get(feed.get_absolute_url(), {"when": "any"}).context["cards"]) == 25


def test_the_span_grows_when_few_good_papers_arrived(owner_client, feed, arrive):
    earlier = arrive(22, days_ago=5)
    visit(owner_client, feed)
    latest = arrive(2)

    response, shown = visit(owner_client, feed, later=True)
    assert shown == earlier | latest
    assert "Arrived in the last 7 days" in response.text


def test_with_nothing_recent_the_whole_feed_shows(owner_client, feed, arrive):
    arrive(1, days_ago=200)
    visit(owner_client, feed)

    response, shown = visit(owner_client, feed, later=True)
    assert (response.context["when"], len(shown)) == ("any", 25)


def test_papers_that_arrive_during_a_visit_are_offered(owner_client, feed, arrive):
    visit(owner_client, feed)
    new = arrive(20)

    assert "20 papers arrived during this visit" in visit(owner_client, feed)[0].text
    owner_client.post(f"{feed.get_absolute_url()}visit/")
    assert visit(owner_client, feed)[1] == new
