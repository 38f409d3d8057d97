from typing import Any

from django.db import transaction
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import account_holder, reader
from common.api import PageQuery, one_by_one, page_of, paged, validated
from conferences import profiles
from conferences.access import attendee_of, open_to, person_for
from conferences.api import shapes
from conferences.models import Conference
from conferences.reading import LONGEST_NAME
from conferences.schedule import Appointment, calendar_download, schedule_of
from conferences.works import own_oeuvre
from papers.lookup import find_papers
from papers.serializers import PaperSerializer, paper_json


def _text() -> serializers.CharField:
    return serializers.CharField(required=False, allow_blank=True, max_length=LONGEST_NAME)


def _references() -> serializers.ListField:
    most = profiles.MOST_PUBLICATIONS
    return serializers.ListField(child=serializers.CharField(), default=list, max_length=most)


class ConferenceSerializer(serializers.ModelSerializer[Conference]):
    time_zone = serializers.CharField(source="zone.key")

    class Meta:
        model = Conference
        fields = ["slug", "name", "is_public", "is_sample", "time_zone"]


class AppointmentSerializer(shapes.TalkSerializer):
    clashes = serializers.ListField(child=serializers.IntegerField(), help_text="Ids of talks.")


class AttendeeSerializer(serializers.Serializer):
    name = _text()
    affiliation = _text()
    position = _text()
    town = _text()
    listed = serializers.BooleanField(required=False, allow_null=True)
    author = serializers.IntegerField(
        required=False, allow_null=True, help_text="The person in the programme who is you."
    )


class Verdicts(serializers.Serializer):
    mine = _references()
    not_mine = _references()


@extend_schema(parameters=[PageQuery], responses=page_of(ConferenceSerializer))
@api_view(["GET"])
def conferences(request: Request) -> Response:
    """The public conferences, and those that you were invited to."""
    shown = open_to(account_holder(request))
    return paged(request, shown, one_by_one(ConferenceSerializer))


@extend_schema(parameters=[PageQuery], responses=page_of(AppointmentSerializer))
@api_view(["GET"])
def schedule(request: Request, slug: str) -> Response:
    """Your bookmarks, in order of time."""
    me = attendee_of(request, slug)

    def show(appointment: Appointment) -> dict[str, Any]:
        clashes = [talk.pk for talk in appointment.clashes]
        return shapes.talk_json(appointment.talk, me.conference, True) | {"clashes": clashes}

    return paged(request, schedule_of(me), one_by_one(show))


@extend_schema(responses={(200, "text/calendar"): str})
@api_view(["GET"])
def calendar(request: Request, slug: str) -> HttpResponse:
    """Your schedule as iCalendar."""
    return calendar_download(attendee_of(request, slug))


@extend_schema(request=AttendeeSerializer, responses=AttendeeSerializer)
@api_view(["GET", "POST"])
def profile(request: Request, slug: str) -> Response:
    """What you have said about yourself. Posting changes the fields that you give."""
    me = attendee_of(request, slug)
    if request.method == "POST":
        given: dict[str, Any] = dict(validated(AttendeeSerializer, request.data))
        current = me.author and me.author.pk
        with transaction.atomic():
            if (author := given.pop("author", current)) != current:
                profiles.write_as(me, person_for(me, author) if author else None)
            profiles.update_profile(me, **given)
    return Response(profiles.profile_of(me) | {"author": me.author and me.author.pk})


@extend_schema(request=Verdicts, parameters=[PageQuery], responses=page_of(PaperSerializer))
@api_view(["GET", "POST"])
def publications(request: Request, slug: str) -> Response:
    """Your publications. Post papers that are or are not yours; `imports/` brings in a file."""
    me = attendee_of(request, slug)
    if request.method == "POST":
        with transaction.atomic():
            for verdict, references in validated(Verdicts, request.data).items():
                papers = find_papers(references, reader(request))
                profiles.claim(me, [paper.pk for paper in papers], verdict == "mine")
    return paged(request, own_oeuvre(me).papers(), one_by_one(paper_json))
