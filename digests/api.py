"""A feed's e-mail and its Atom address."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import account_holder
from accounts.models import ApiToken
from common.api import validated
from digests import atom, subscribing
from digests.models import FREQUENCIES, OFF
from feeds.access import own_feed


class Schedule(serializers.Serializer):
    frequency = serializers.ChoiceField(list(FREQUENCIES))


class DigestSerializer(Schedule):
    due = serializers.DateTimeField(allow_null=True)
    last_sent = serializers.DateTimeField(allow_null=True)
    problem = serializers.CharField(help_text="Why no e-mail can be sent, or the last one failed.")


class AtomSerializer(serializers.Serializer):
    address = serializers.URLField(allow_null=True, help_text="Whoever has it can read the feed.")


@extend_schema(request=Schedule, responses=DigestSerializer)
@api_view(["GET", "PUT"])
def digest(request: Request, feed_id: int) -> Response:
    """How often the feed's new papers are e-mailed to you."""
    user, feed = account_holder(request), own_feed(request, feed_id)
    if request.method == "PUT":
        subscribing.subscribe(feed, validated(Schedule, request.data)["frequency"])
    own = subscribing.subscription_of(feed)
    return Response(
        {
            "frequency": own.frequency,
            "due": None if own.frequency == OFF else own.due,
            "last_sent": own.last_sent,
            "problem": subscribing.obstacle(user) or own.problem,
        }
    )


@extend_schema(methods=["GET", "POST"], request=None, responses=AtomSerializer)
@extend_schema(methods=["DELETE"], responses={204: None})
@api_view(["GET", "POST", "DELETE"])
def atom_address(request: Request, feed_id: int) -> Response:
    """The feed's secret Atom address. POST makes one if there is none, and DELETE revokes it.

    Revoking a token also revokes every address that it has been shown.
    """
    account_holder(request)
    feed = own_feed(request, feed_id)
    if request.method == "DELETE":
        atom.revoke_address(feed)
        return Response(status=204)
    own = atom.open_address(feed) if request.method == "POST" else atom.atom_of(feed)
    if own and isinstance(request.auth, ApiToken):
        own.shown_to.add(request.auth)
    return Response({"address": own and own.address})


urlpatterns = [
    path("feeds/<int:feed_id>/digest/", digest, name="feed-digest"),
    path("feeds/<int:feed_id>/atom/", atom_address, name="feed-atom"),
]
