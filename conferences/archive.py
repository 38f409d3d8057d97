"""A reader's conferences, in their account's download. Talks and people travel by name."""

from contextlib import suppress
from typing import Any

from rest_framework import serializers

from accounts import archive
from accounts.models import User
from common.errors import Refusal
from conferences import profiles, ties
from conferences.access import attend, open_to
from conferences.api.own import AttendeeSerializer
from conferences.api.shapes import names
from conferences.models import Attendee, Person
from conferences.tuning.queries import PeopleQuery, TalkQuery, remember, remembered
from papers.records import Record
from papers.upsert import upsert

QUERIES = (TalkQuery, PeopleQuery)


class ClaimShape(serializers.Serializer):
    title = serializers.CharField(allow_blank=True)
    authors = names()
    arxiv_id = serializers.CharField(allow_blank=True)
    doi = serializers.CharField(allow_blank=True)
    is_mine = serializers.BooleanField()


class AttendanceShape(serializers.Serializer):
    conference = serializers.SlugField()
    profile = AttendeeSerializer()
    writes_as = serializers.CharField(allow_blank=True)
    papers = TalkQuery()
    people = PeopleQuery()
    bookmarks = names()
    follows = names()
    publications = ClaimShape(many=True)


def export(user: User) -> list[dict[str, Any]]:
    return [_attendance(me) for me in Attendee.objects.filter(user=user).order_by("id")]


def _attendance(me: Attendee) -> dict[str, Any]:
    def named(person_ids: Any) -> list[str]:
        return sorted(
            Person.objects.visible().filter(pk__in=person_ids).values_list("name", flat=True)
        )

    connected = [
        key for key, state in ties.connection_states(me).items() if state == ties.CONNECTED
    ]
    return {
        "conference": me.conference.slug,
        "invited_as": me.email,
        "profile": profiles.profile_of(me),
        "writes_as": me.author.name if me.author else "",
        **{query.tuner.KIND: remembered(me, query.tuner.KIND) for query in QUERIES},
        "bookmarks": list(me.bookmarks.order_by("id").values_list("talk__title", flat=True)),
        "follows": named(ties.followed_ids(me)),
        "connections": named(connected),
        "publications": [
            {name: getattr(each.paper, name) for name in ("title", "authors", "arxiv_id", "doi")}
            | {"is_mine": each.is_mine}
            for each in me.claims.select_related("paper").order_by("id")
        ],
    }


def load(user: User, data: Any) -> None:
    """Only into conferences that are open to them. Listing and connections need new consent."""
    checked = AttendanceShape(data=data, many=True)
    checked.is_valid(raise_exception=True)
    for each in checked.validated_data:
        if conference := open_to(user).filter(slug=each["conference"]).first():
            _load(attend(conference, user), each)


def _load(me: Attendee, data: dict[str, Any]) -> None:
    people = me.conference.people.visible().exclude(pk=me.person_id)
    current = profiles.profile_of(me)
    for field in ("name", "affiliation", "position", "town"):
        if not current[field]:
            with suppress(Refusal):  # a town from an organiser's list need not be a known one
                profiles.update_profile(me, **{field: data["profile"].get(field)})
    if not me.author:
        profiles.write_as(me, people.filter(is_author=True, name=data["writes_as"]).first())
    for query in QUERIES if not me.sliders else ():
        remember(me, query.tuner, data[query.tuner.KIND])
    for talk in me.conference.talks.filter(title__in=data["bookmarks"]):
        ties.set_bookmark(me, talk, True)
    for person in people.filter(name__in=data["follows"]):
        ties.set_follow(me, person, True)
    records = [
        Record(
            each["title"],
            authors=tuple(each["authors"]),
            arxiv_id=each["arxiv_id"],
            doi=each["doi"],
        )
        for each in data["publications"]
    ]
    decided = set(me.claims.values_list("paper", flat=True))
    for each, outcome in zip(data["publications"], upsert(records, owner=me.user), strict=True):
        if outcome.paper_id and outcome.paper_id not in decided:
            profiles.claim(me, [outcome.paper_id], each["is_mine"])


archive.register("conferences", export, load)
