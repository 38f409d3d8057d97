from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import PageQuery, asked_rows, page_of, validated
from conferences import ties
from conferences.access import attendee_of, person_for
from conferences.api import shapes
from conferences.models import Attendee
from conferences.pictures.people import person_pictures
from conferences.roster import roster_of
from conferences.tuning.queries import PeopleQuery, people_tuner
from conferences.works import shown_works


class RankedPersonSerializer(shapes.ConferencePersonSerializer, shapes.Scored):
    kilometres = serializers.FloatField(allow_null=True, help_text="Null if a place is unknown.")


class PersonDetailSerializer(shapes.ConferencePersonSerializer):
    talks = shapes.TalkSerializer(many=True)
    publications = shapes.PublicationSerializer(many=True)
    why = shapes.PictureSerializer(many=True)


def _person_json(me: Attendee, key: int) -> dict[str, Any]:
    (entry,) = roster_of(me.conference).entries_of([key])
    connection = ties.connection_states(me).get(key, "")
    return shapes.person_json(entry, connection, key in ties.followed_ids(me))


@extend_schema(
    operation_id="conferences_people_list",
    parameters=[PeopleQuery, PageQuery],
    responses=page_of(RankedPersonSerializer, sliders=shapes.SLIDERS, gaps=shapes.GAPS),
)
@api_view(["GET"])
def ranked_people(request: Request, slug: str) -> Response:
    """Relevance Tuner: the authors and listed attendees, best first."""
    me, asked = attendee_of(request, slug), validated(PeopleQuery, request.query_params)
    tuner = people_tuner(me, asked)
    count, ranked = tuner.page(asked_rows(request), asked["q"], asked["role"], asked["sort"])
    results = [
        shapes.person_json(each.entry, each.connection, each.followed)
        | {"score": each.score, "parts": each.parts, "kilometres": each.kilometres}
        for each in ranked
    ]
    return Response(shapes.ranked_json(tuner, count, results))


@extend_schema(parameters=[PeopleQuery], responses=PersonDetailSerializer)
@api_view(["GET"])
def person(request: Request, slug: str, id: int) -> Response:
    """One person, their work, and each source's reason for their score."""
    me = attendee_of(request, slug)
    talks, papers = shown_works(person_for(me, id))
    tuner = people_tuner(me, validated(PeopleQuery, request.query_params))
    bookmarked = ties.bookmarked_ids(me)
    details = {
        "talks": [shapes.talk_json(each, me.conference, each.pk in bookmarked) for each in talks],
        "publications": [
            {"title": str(p), "published": p.published, "url": p.link} for p in papers
        ],
        "why": person_pictures(tuner, id),
    }
    return Response(_person_json(me, id) | details)


@extend_schema(request=shapes.Switch, responses=shapes.ConferencePersonSerializer)
@api_view(["POST"])
def follow(request: Request, slug: str, id: int) -> Response:
    """Follow someone, or stop. They are not told."""
    me = attendee_of(request, slug)
    ties.set_follow(me, person_for(me, id), validated(shapes.Switch, request.data)["on"])
    return Response(_person_json(me, id))


@extend_schema(request=shapes.Switch, responses=shapes.ConferencePersonSerializer)
@api_view(["POST"])
def connect(request: Request, slug: str, id: int) -> Response:
    """Ask a listed attendee to connect, or accept; or decline or end it."""
    me = attendee_of(request, slug)
    ties.set_connection(me, person_for(me, id), validated(shapes.Switch, request.data)["on"])
    return Response(_person_json(me, id))
