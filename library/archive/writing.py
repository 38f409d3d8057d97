"""A reader's library as JSON data, in the shape that shapes.py gives."""

from typing import Any

from accounts.models import User
from feeds.models import AnnotatedFeature, Feed
from library.archive.shapes import ENTRY_FIELDS, REVISION_FIELDS
from papers import rows
from papers.models import RECORD_FIELDS, Paper


def export(user: User) -> dict[str, Any]:
    feeds = [_feed(feed) for feed in user.feeds.all()]
    saved = list(user.saved_papers.values("paper", "note", "read", "saved"))
    imports: list[dict[str, Any]] = [
        {
            "name": each.name,
            "created": each.created,
            "entries": [*each.entries.values(*ENTRY_FIELDS)],
        }
        for each in user.imports.defer("last_topics")
    ]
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


def _feed(feed: Feed) -> dict[str, Any]:
    revisions = list(feed.revisions.order_by("number").values(*REVISION_FIELDS))
    handles = [*feed.pending_rows, *(row for each in revisions for row in each["steering_rows"])]
    features = {(source, name) for _, source, name, _ in handles}
    annotated = AnnotatedFeature.objects.filter(name__in={name for _, name in features})
    labels = annotated.order_by("source", "name").values_list("source", "name", "label")
    return {
        "name": feed.name,
        "created": feed.created,
        "ratings": list(feed.ratings.order_by("id").values("paper", "value", "applied", "changed")),
        "pending_rows": feed.pending_rows,
        "labels": [row for row in labels if row[:2] in features],
        "revisions": revisions,
    }
