"""A reader's conferences, in their account's download. Talks and people travel by name."""

from contextlib import suppress
from typing import Any

from django.db.models import F, QuerySet
from rest_framework import serializers

from accounts.archive import Many, grouped
from accounts.models import User
from common.errors import Refusal
from conferences import profiles, ties
from conferences.access import attend, open_to
from conferences.api.own import AttendeeSerializer
from conferences.models import Attendee, Bookmark, Claim, Connection, Follow, Person
from conferences.tuning.queries import PeopleQuery, TalkQuery, remember, remembered
from papers.records import Record
from papers.upsert import upsert

PART = "conferences"
CLAIMED_FIELDS = ("title", "authors", "arxiv_id", "doi")
QUERIES = (TalkQuery, PeopleQuery)


class ClaimShape(serializers.Serializer):
    title = serializers.CharField(allow_blank=True)
    authors = Many(serializers.CharField())
    arxiv_id = serializers.CharField(allow_blank=True)
    doi = serializers.CharField(allow_blank=True)
    is_mine = serializers.BooleanField()


class AttendanceShape(serializers.Serializer):
    conference = serializers.SlugField()
    profile = AttendeeSerializer()
    writes_as = serializers.CharField(allow_blank=True)
    papers = TalkQuery()
    people = PeopleQuery()
    bookmarks = Many(serializers.CharField())
    follows = Many(serializers.CharField())
    publications = Many(ClaimShape())


SHAPE = Many(AttendanceShape())


def export(user: User) -> list[dict[str, Any]]:
    def own(rows: QuerySet[Any], *fields: str) -> dict[int, list[Any]]:
        return grouped(rows.filter(attendee__user=user), "attendee", *fields)

    bookmarks = own(Bookmark.objects.all(), "talk__title")
    follows = own(Follow.objects.filter(person__in=Person.objects.visible()), "person__name")
    connected = Connection.objects.filter(accepted=True, other__listed=True)
    connections = own(connected, "other__person__name")
    claims = Claim.objects.annotate(**{name: F(f"paper__{name}") for name in CLAIMED_FIELDS})
    publications = own(claims, *CLAIMED_FIELDS, "is_mine")
    related = ("conference", "affiliation", "person__affiliation", "writes_as__affiliation")
    return [
        {
            "conference": me.conference.slug,
            "invited_as": me.email,
            "profile": profiles.profile_of(me),
            "writes_as": me.author.name if me.author else "",
            **{query.tuner.KIND: remembered(me, query.tuner.KIND) for query in QUERIES},
            "bookmarks": bookmarks[me.pk],
            "follows": sorted(follows[me.pk]),
            "connections": sorted(connections[me.pk]),
            "publications": publications[me.pk],
        }
        for me in Attendee.objects.filter(user=user).select_related(*related).order_by("id")
    ]


def load(user: User, data: Any) -> None:
    """Only into conferences that are open to them. Listing and connections need new consent."""
    given = {each["conference"]: each for each in data}
    for conference in open_to(user):
        if attendance := given.get(conference.slug):
            me = attend(conference, user)
            _load_profile(me, attendance)
            _load_ties(me, set(attendance["bookmarks"]), set(attendance["follows"]))
            _load_claims(me, attendance["publications"])


def _load_profile(me: Attendee, data: dict[str, Any]) -> None:
    current = profiles.profile_of(me)
    for field in ("name", "affiliation", "position", "town"):
        if not current[field]:
            with suppress(Refusal):  # a town from an organiser's list need not be a known one
                profiles.update_profile(me, **{field: data["profile"].get(field)})
    if not me.author:
        authors = me.conference.people.filter(is_author=True)
        profiles.write_as(me, authors.filter(name=data["writes_as"]).first())
    for query in QUERIES if not me.sliders else ():
        remember(me, query.tuner, data[query.tuner.KIND])


def _load_ties(me: Attendee, titles: set[str], names: set[str]) -> None:
    talks = me.conference.talks.order_by("id")
    held = talks.select_for_update().values_list("id", "title")  # so that counts are made in turn
    marked = [key for key, title in held if title in titles]
    Bookmark.objects.bulk_create(
        (Bookmark(attendee=me, talk_id=key) for key in marked), ignore_conflicts=True
    )
    ties.recount(talks.filter(pk__in=marked))
    people = me.conference.people.visible().exclude(pk=me.person_id).values_list("id", "name")
    Follow.objects.bulk_create(
        (Follow(attendee=me, person_id=key) for key, name in people if name in names),
        ignore_conflicts=True,
    )


def _load_claims(me: Attendee, claims: list[dict[str, Any]]) -> None:
    records = (
        Record(c["title"], authors=tuple(c["authors"]), arxiv_id=c["arxiv_id"], doi=c["doi"])
        for c in claims
    )
    outcomes = zip(upsert(records, owner=me.user), claims, strict=True)
    verdicts = {key: claim["is_mine"] for (key, *_), claim in outcomes if key}
    new = verdicts.keys() - set(me.claims.values_list("paper", flat=True))
    for is_mine in {verdicts[key] for key in new}:
        profiles.claim(me, [key for key in new if verdicts[key] == is_mine], is_mine)
