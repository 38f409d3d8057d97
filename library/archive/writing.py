"""A reader's library as JSON data, in the shape that shapes.py gives."""

from typing import Any

from accounts.archive import grouped
from accounts.models import User
from feeds.models import AnnotatedFeature, Rating, Revision
from library.archive.shapes import (
    ENTRY_FIELDS,
    RATING_FIELDS,
    REVISION_FIELDS,
    SAVED_FIELDS,
    annotated,
)
from library.models import Entry
from papers import rows
from papers.models import RECORD_FIELDS, Paper


def export(user: User) -> dict[str, Any]:
    feeds, imports = _feeds(user), _imports(user)
    saved = list(user.saved_papers.values(*SAVED_FIELDS))
    keys = set(Paper.objects.filter(owner=user).values_list("id", flat=True))
    for items in (saved, *(f["ratings"] for f in feeds), *(i["entries"] for i in imports)):
        keys.update(item["paper"] for item in items if item["paper"])
    for feed in feeds:
        keys.update(key for each in feed["revisions"] for key, _ in each["rating_changes"])
    papers = [_paper(paper) for paper in rows.papers_in_order(sorted(keys))]
    return {"papers": papers, "saved": saved, "feeds": feeds, "imports": imports}


def _paper(paper: Paper) -> dict[str, Any]:
    known = {
        name: value for name in (*RECORD_FIELDS, "is_sample") if (value := getattr(paper, name))
    }
    return {"id": paper.pk, "private": paper.owner_id is not None, **known}


def _imports(user: User) -> list[dict[str, Any]]:
    entries = grouped(Entry.objects.filter(source__owner=user), "source", *ENTRY_FIELDS)
    return [
        {"name": name, "created": created, "entries": entries[key]}
        for key, name, created in user.imports.values_list("id", "name", "created")
    ]


def _feeds(user: User) -> list[dict[str, Any]]:
    ratings = grouped(Rating.objects.filter(feed__owner=user), "feed", *RATING_FIELDS)
    history = Revision.objects.filter(feed__owner=user).order_by("number")
    revisions = grouped(history, "feed", *REVISION_FIELDS)
    feeds = [
        {
            "name": feed.name,
            "created": feed.created,
            "ratings": ratings[feed.pk],
            "pending_rows": feed.pending_rows,
            "revisions": revisions[feed.pk],
        }
        for feed in user.feeds.all()
    ]
    names = {name for feed in feeds for _, name in annotated(feed)}
    known = AnnotatedFeature.objects.filter(name__in=names)
    labels = {(each.source, each.name): each.label for each in known}
    return [
        feed | {"labels": [[*each, labels[each]] for each in annotated(feed) if each in labels]}
        for feed in feeds
    ]
