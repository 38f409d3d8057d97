"""Longer lists in an account cost its download and its loading no more queries."""

import orjson
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.archive import export_account, load_account
from conferences.models import Conference
from tests.guards.visitors import undone

QUERIES_A_FEED = 6  # to check the limit, to save it, its ratings and its revision, and to learn


def queries(action, *arguments):
    with CaptureQueriesContext(connection) as made:
        action(*arguments)
    return sum("SAVEPOINT" not in query["sql"] for query in made)


@pytest.fixture
def account(site, monkeypatch):
    """The owner's download, with each list that loading treats apart filled to `size`."""
    monkeypatch.setattr("feeds.community.kept.until", float("inf"))  # or the clock adds queries
    sound = export_account(site.owner.user)
    Conference.objects.update(is_public=True)
    conference = Conference.objects.get(slug="invited")

    def account(size, feeds=1):
        parts = (document := orjson.loads(sound))["parts"]
        library, shortlist = parts["library"], parts["advisors"]["shortlist"]
        library["feeds"][0]["revisions"] *= size
        for name, count in (("feeds", feeds), ("imports", size)):
            dates = (f"2020-01-{day:02}T00:00Z" for day in range(1, count + 1))
            library[name] = [library[name][0] | {"created": date} for date in dates]
        shortlist[:] = [shortlist[0] | {"ids": [f"ada.{n:016x}"]} for n in range(size)]
        parts["conferences"][-1] |= {
            "bookmarks": [talk.title for talk in conference.talks.all()[:size]],
            "follows": [each.name for each in conference.people.filter(is_author=True)[:size]],
            "publications": [
                {"title": "", "authors": [], "arxiv_id": "", "doi": f"10.1000/{n}", "is_mine": True}
                for n in range(size)
            ],
        }
        return orjson.dumps(document)

    return account


def test_loading_takes_more_queries_only_for_more_feeds(site, account):
    def loading(content):
        with undone():
            return queries(load_account, site.stranger.user, content)

    loading(account(1))  # fills the caches
    usual = loading(account(1))
    assert loading(account(3)) == usual
    assert loading(account(1, feeds=3)) <= usual + 2 * QUERIES_A_FEED


def test_a_download_takes_the_same_queries_however_much_it_holds(site, account):
    reader = site.stranger.user
    load_account(reader, account(1))
    usual = queries(export_account, reader)
    load_account(reader, account(4, feeds=4))
    assert queries(export_account, reader) == usual
    parts = orjson.loads(export_account(reader))["parts"]
    attendance = next(each for each in parts["conferences"] if each["conference"] == "invited")
    lists = [parts["library"]["feeds"], parts["library"]["imports"]]
    lists += [attendance[name] for name in ("bookmarks", "follows", "publications")]
    assert [len(each) for each in lists] == [4] * 5
