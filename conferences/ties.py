"""Bookmarks, follows and connections."""

from django.db import transaction
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from common.errors import Refusal
from conferences.models import Attendee, Bookmark, Connection, Follow, Person, Talk

CONNECTED, ASKED, ASKS_YOU = "connected", "asked", "asks you"


def set_bookmark(me: Attendee, talk: Talk, wanted: bool) -> None:
    with transaction.atomic():
        Talk.objects.select_for_update().get(pk=talk.pk)  # so that counts are made in turn
        if wanted:
            Bookmark.objects.get_or_create(attendee=me, talk=talk)
        else:
            me.bookmarks.filter(talk=talk).delete()
        recount(Talk.objects.filter(pk=talk.pk))
    talk.refresh_from_db(fields=["bookmark_count"])


def recount(talks: QuerySet[Talk]) -> None:
    own = Bookmark.objects.filter(talk=OuterRef("pk")).values("talk").annotate(n=Count("*"))
    talks.update(bookmark_count=Coalesce(Subquery(own.values("n")), 0))


def bookmarked_ids(me: Attendee) -> set[int]:
    return set(me.bookmarks.values_list("talk", flat=True))


def planning_to_attend(talk: Talk) -> QuerySet[Person]:
    listed = Person.objects.filter(attendee__listed=True, attendee__bookmarks__talk=talk)
    return listed.order_by("name", "id")


def set_follow(me: Attendee, person: Person, wanted: bool) -> None:
    if not wanted:
        me.follows.filter(person=person).delete()
    elif person.pk == me.person_id:
        raise Refusal("You cannot follow yourself.")
    else:
        Follow.objects.get_or_create(attendee=me, person=person)


def move_followers(former: Person, successor: Person) -> None:
    already = Follow.objects.filter(person=successor).values("attendee")
    moving = Follow.objects.filter(person=former).exclude(attendee__in=already)
    moving.exclude(attendee__person=successor).update(person=successor)


def followed_ids(me: Attendee) -> set[int]:
    return set(me.follows.values_list("person", flat=True))


@transaction.atomic
def set_connection(me: Attendee, person: Person, wanted: bool) -> None:
    """Asks or accepts; or else withdraws, declines or ends."""
    other = Attendee.objects.filter(person=person, listed=True).exclude(pk=me.pk).first()
    if not other:
        raise Refusal("You can connect only with other attendees who are listed.")
    pair = [me.pk, other.pk]
    list(Attendee.objects.select_for_update().filter(pk__in=pair).order_by("id"))
    both = Connection.objects.filter(attendee__in=pair, other__in=pair)
    if not wanted:
        both.delete()
    elif not me.listed:
        raise Refusal("Connecting shows your name to them. Choose to be listed first, under “You”.")
    else:
        Connection.objects.get_or_create(attendee=me, other=other)
        both.update(accepted=both.count() == 2)


def requests_to(me: Attendee) -> QuerySet[Connection]:
    return Connection.objects.filter(other=me, attendee__listed=True, accepted=False)


def connection_states(me: Attendee) -> dict[int, str]:
    """By person, for those who are listed."""
    own = me.connections.filter(other__listed=True).values_list("other__person", "accepted")
    states = dict.fromkeys(requests_to(me).values_list("attendee__person", flat=True), ASKS_YOU)
    return states | {person: CONNECTED if accepted else ASKED for person, accepted in own}


def shared_bookmarks(me: Attendee) -> QuerySet[Bookmark]:
    """Listed attendees' bookmarks of the talks that `me` has bookmarked."""
    own = me.bookmarks.filter(talk__withdrawn=False).values("talk")
    return Bookmark.objects.filter(talk__in=own, attendee__listed=True)


def shared_connections(me: Attendee) -> QuerySet[Connection]:
    """From a listed connection of `me` to a listed attendee."""
    own = me.connections.filter(accepted=True, other__listed=True).values("other")
    return Connection.objects.filter(attendee__in=own, accepted=True, other__listed=True)
