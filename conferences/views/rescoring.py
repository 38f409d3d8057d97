"""New numbers for the rows that a page already shows, which stay where they are.

Scores, hints and open explanations come in one answer, from one tuner, so they always agree.
"""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from rest_framework import serializers

from common.api import checked
from common.paging import PAGE_SIZE, Pager
from conferences.access import attendee_of, person_for, talk_for
from conferences.pictures.people import person_pictures
from conferences.pictures.talks import talk_pictures
from conferences.tuning import queries
from conferences.tuning.base import Tuner
from conferences.views import rows
from conferences.views.frame import part, tell
from conferences.views.tuners import asked_of


class OnScreen(serializers.Serializer):
    shown = serializers.ListField(
        child=serializers.IntegerField(), max_length=PAGE_SIZE, default=list
    )
    explained = serializers.ListField(
        child=serializers.IntegerField(), max_length=PAGE_SIZE, default=list
    )


def talks(request: HttpRequest, slug: str, id: int | None = None) -> HttpResponse:
    """With an `id`, the reader has just opened that talk's explanation."""
    me, screen = attendee_of(request, slug), checked(OnScreen, request.GET)
    asked = asked_of(request, me, "papers")
    tuner = queries.talk_tuner(me, asked)
    if id is not None:
        screen["explained"].append(talk_for(me, id).pk)
        tell(request, me, "papers", "click", "explanation", id)
    places = tuner.atlas.talk_rows
    explained = me.conference.talks.filter(pk__in=places.keys() & screen["explained"])
    _, ranked = tuner.page(Pager.asked_by(request).rows, asked["q"], asked["show"])
    return _answer(
        request,
        tuner,
        shown={key: places.get(key) for key in screen["shown"]},
        due=[each.talk.pk for each in ranked],
        pictures={talk.pk: talk_pictures(tuner, talk) for talk in explained},
    )


def people(request: HttpRequest, slug: str, id: int | None = None) -> HttpResponse:
    """With an `id`, the reader has just opened that person's explanation."""
    me, screen = attendee_of(request, slug), checked(OnScreen, request.GET)
    asked = asked_of(request, me, "people")
    tuner = queries.people_tuner(me, asked)
    if id is not None:
        screen["explained"].append(person_for(me, id).pk)
        tell(request, me, "people", "click", "explanation")
    explained = tuner.roster.entries_of(set(screen["explained"]))
    _, ranked = tuner.page(Pager.asked_by(request).rows, asked["q"], asked["role"], asked["sort"])
    return _answer(
        request,
        tuner,
        shown={key: tuner.roster.row(key) for key in screen["shown"]},
        due=[each.entry.id for each in ranked],
        pictures={entry.id: person_pictures(tuner, entry.id) for entry in explained},
    )


def _answer(
    request: HttpRequest,
    tuner: Tuner,
    shown: Mapping[int, int | None],
    due: list[int],
    pictures: Mapping[int, list[dict[str, Any]]],
) -> HttpResponse:
    """`shown` has each id's row in the tuner, and `due` the ids that ranking again would list."""
    context = {
        "rows": [
            {"id": str(key), **rows.scored(tuner, tuner.blend.parts_at(row))}
            for key, row in shown.items()
            if row is not None
        ],
        "explanations": {str(key): rows.explained(each) for key, each in pictures.items()},
        "sliders": rows.sliders(tuner) if shown else [],
        "out_of_order": list(shown) != due,
    }
    return part(request, tuner.me, "parts/rescored", tuner=tuner, reranked=True, **context)
