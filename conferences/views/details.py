"""One talk or one person, and what a reader can do with them."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from conferences import ties, works
from conferences.access import attendee_of, person_for, talk_for
from conferences.models import Attendee, Person, Talk
from conferences.pictures.people import person_pictures
from conferences.pictures.talks import talk_pictures
from conferences.schedule import clashes_of
from conferences.tuning import queries
from conferences.views import rows
from conferences.views.frame import page, part, tell
from conferences.views.tuners import asked_of


def _talk_pictures(request: HttpRequest, me: Attendee, talk: Talk) -> list[dict[str, Any]]:
    return talk_pictures(queries.talk_tuner(me, asked_of(request, me, "papers")), talk)


def _person_pictures(request: HttpRequest, me: Attendee, person: Person) -> list[dict[str, Any]]:
    return person_pictures(queries.people_tuner(me, asked_of(request, me, "people")), person.pk)


def talk(request: HttpRequest, slug: str, id: int) -> HttpResponse:
    me = attendee_of(request, slug)
    talk = talk_for(me, id)
    tell(request, me, "papers", "click", "details", id)
    context = {
        "row": rows.talk_row(talk, me.conference, ties.bookmarked_ids(me)),
        "clashes": clashes_of(me, talk),
        "authorships": talk.authorships.select_related("person__affiliation"),
        "attending": ties.planning_to_attend(talk).values("id", "name"),
        "explanation": rows.explained(_talk_pictures(request, me, talk)),
    }
    return page(request, me, "talk", "talks", **context)


def person(request: HttpRequest, slug: str, id: int) -> HttpResponse:
    me = attendee_of(request, slug)
    person = person_for(me, id)
    tell(request, me, "people", "click", "details")
    talks, papers = works.shown_works(person)
    bookmarked = ties.bookmarked_ids(me)
    context = {
        "row": _person_row(me, person),
        "talks": [rows.talk_row(each, me.conference, bookmarked) for each in talks],
        "papers": papers,
        "explanation": rows.explained(_person_pictures(request, me, person)),
    }
    return page(request, me, "person", "people", **context)


@require_POST
def bookmark(request: HttpRequest, slug: str, id: int) -> HttpResponse:
    me, wanted = attendee_of(request, slug), bool(request.POST.get("wanted"))
    ties.set_bookmark(me, talk_for(me, id), wanted)
    tell(request, me, "papers", "click", "bookmark" if wanted else "unbookmark", id)
    return part(request, me, "parts/bookmark", row={"id": id, "bookmarked": wanted}, replace=True)


@require_POST
def follow(request: HttpRequest, slug: str, id: int) -> HttpResponse:
    me, wanted = attendee_of(request, slug), bool(request.POST.get("wanted"))
    ties.set_follow(me, person := person_for(me, id), wanted)
    tell(request, me, "people", "click", "follow" if wanted else "unfollow")
    return part(request, me, "parts/ties", row=_person_row(me, person), replace=True)


@require_POST
def connect(request: HttpRequest, slug: str, id: int) -> HttpResponse:
    me, wanted = attendee_of(request, slug), bool(request.POST.get("wanted"))
    ties.set_connection(me, person := person_for(me, id), wanted)
    tell(request, me, "people", "click", "connect" if wanted else "disconnect")
    return part(request, me, "parts/ties", row=_person_row(me, person), replace=True)


def _person_row(me: Attendee, person: Person) -> dict[str, Any]:
    return rows.people_rows(me, [person.pk])[0]
