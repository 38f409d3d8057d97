"""What each revision applied, and what is pending, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from explanations.standings import label_of
from feeds.models import Feed, Revision
from feeds.rankings import corpus_of
from papers.models import Paper
from ranking.index import Index
from ranking.steering import MUTE, SLIDER, TOP_RATING, Changes, Handle, from_json

RATING_WORDS = {"seed": "Seed", "like": "Liked", "dislike": "Disliked", "none": "Rating removed"}


class Entry(NamedTuple):
    revision: Revision
    changes: list[str]


def newest_first(feed: Feed) -> QuerySet[Revision]:
    return feed.revisions.defer("model", "liked", "disliked").order_by("-number")


def describe(feed: Feed, revisions: Sequence[Revision]) -> list[Entry]:
    index = corpus_of(feed.generation).index
    keys = {key for revision in revisions for key, _ in revision.rating_changes}
    papers = Paper.objects.only("title").in_bulk(keys)
    entries = []
    for revision in revisions:
        lines = describe_steering(index, from_json(revision.steering_changes))
        for key, value in revision.rating_changes:
            lines.append(f"{RATING_WORDS[value]}: {papers.get(key, 'a paper since replaced')}")
        entries.append(Entry(revision, lines))
    return entries


def describe_steering(index: Index, changes: Changes) -> list[str]:
    return [_line(index, handle, value) for handle, value in changes.items()]


def _line(index: Index, handle: Handle, value: int | None) -> str:
    if handle.kind == SLIDER:
        return f"{handle.source.capitalize()} slider set to {value}"
    label = label_of(index.spaces[handle.source], handle.name)
    if handle.kind == MUTE:
        return f"“{label}” {'muted' if value else 'unmuted'}"
    return f"“{label}” reset" if value is None else f"“{label}” set to {value / TOP_RATING:.1f}"
