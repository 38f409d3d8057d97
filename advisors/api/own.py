"""Your saved profile and shortlist."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import reader
from advisors import bridges, profiles, shortlists
from advisors.api import shapes
from advisors.atlas import open_atlas
from advisors.finder import Finder
from advisors.models import MAX_NOTE_LENGTH, Pick, Profile
from advisors.naming import researcher_named
from common.api import PageQuery, one_by_one, page_of, paged, validated
from common.errors import Refusal
from feeds.access import own_feed


class ProfileSource(serializers.Serializer):
    feed = serializers.IntegerField(required=False)
    abstract = serializers.CharField(required=False)


class NewPick(serializers.Serializer):
    advisor = serializers.CharField()
    note = serializers.CharField(required=False, allow_blank=True, max_length=MAX_NOTE_LENGTH)


class PickSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    advisor = serializers.CharField(allow_null=True, help_text="Null once they leave the graph.")
    name = serializers.CharField()
    note = serializers.CharField()


def _profile_json(profile: Profile) -> dict[str, Any]:
    keywords = [{"keyword": label, "weight": weight} for _, label, weight in profile.keywords]
    return {"keywords": keywords, "directory": profile.directory_id}


def _pick_json(pick: Pick, handle: str) -> dict[str, Any]:
    return {"id": pick.pk, "advisor": handle or None, "name": pick.label, "note": pick.note}


@extend_schema(request=shapes.InterestProfile, responses=shapes.InterestProfile)
@api_view(["GET", "PUT"])
def profile(request: Request) -> Response:
    """The profile that the page shows."""
    own = profiles.profile_of(reader(request))
    if request.method == "PUT":
        body = validated(shapes.InterestProfile, request.data)
        profiles.replace_keywords(own, shapes.weights_in(open_atlas(), body["keywords"]))
        profiles.choose_directory(own, body["directory"])
    return Response(_profile_json(own))


@extend_schema(request=ProfileSource, responses=shapes.InterestProfile)
@api_view(["POST"])
def start(request: Request) -> Response:
    """Adds the keywords of one of your feeds, or of an abstract."""
    body, own = validated(ProfileSource, request.data), profiles.profile_of(reader(request))
    if len(body) != 1:
        raise Refusal("Give either a `feed` or an `abstract`.")
    if "feed" in body:
        weights = bridges.weights_from_feed(open_atlas(), own_feed(request, body["feed"]))
    else:
        weights = bridges.weights_from_abstract(open_atlas(), body["abstract"])
    profiles.add_keywords(own, weights)
    return Response(_profile_json(own))


class ProfileFeed(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()


@extend_schema(request=None, responses={201: ProfileFeed})
@api_view(["POST"])
def feed(request: Request) -> Response:
    """Makes a feed of papers from your profile."""
    made = bridges.feed_from(Finder(), profiles.profile_of(reader(request)))
    return Response({"id": made.pk, "name": made.name}, status=201)


@extend_schema(methods=["GET"], parameters=[PageQuery], responses=page_of(PickSerializer))
@extend_schema(methods=["POST"], request=NewPick, responses=PickSerializer)
@api_view(["GET", "POST"])
def shortlist(request: Request) -> Response:
    """Your shortlist. Posting someone who is already on it changes their note."""
    own, graph = profiles.profile_of(reader(request)), open_atlas().graph
    if request.method == "POST":
        body = validated(NewPick, request.data)
        pick = shortlists.add_pick(graph, own, researcher_named(graph, body["advisor"]))
        shortlists.write_note(pick, body.get("note", pick.note))
        return Response(_pick_json(pick, body["advisor"]))
    listed = shortlists.shortlist(graph, own)
    return paged(request, listed, one_by_one(lambda item: _pick_json(item.pick, item.handle)))


@extend_schema(responses={204: None})
@api_view(["DELETE"])
def unpick(request: Request, pick_id: int) -> Response:
    """Remove someone from your shortlist, with the note."""
    get_object_or_404(Pick, profile__owner=reader(request), pk=pick_id).delete()
    return Response(status=204)
