"""Feeds themselves: making, changing and removing them, and their revisions."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import reader
from common.api import PageQuery, page_of, paged, validated
from feeds import feedback, lifecycle, revisions
from feeds.access import own_feed
from feeds.history import describe, newest_first
from feeds.models import MAX_NAME_LENGTH, Feed, Revision
from papers.lookup import find_papers
from ranking.steering import TOP_SLIDER, sliders_of, with_changes


class FeedSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    created = serializers.DateTimeField()
    revision = serializers.IntegerField(source="revision.number")
    can_undo_refresh = serializers.BooleanField(source="revision.can_be_undone")
    pending = serializers.SerializerMethodField(help_text="How many changes wait for a refresh.")
    sliders = serializers.SerializerMethodField()
    pending_sliders = serializers.SerializerMethodField()

    def get_pending(self, feed: Feed) -> int:
        counts = self.context.get("pending") or revisions.pending_counts([feed])
        return counts[feed.pk]

    def get_sliders(self, feed: Feed) -> dict[str, int]:
        return sliders_of(feed.revision.steering)

    def get_pending_sliders(self, feed: Feed) -> dict[str, int]:
        return sliders_of(with_changes({}, feed.pending))


class FeedName(serializers.Serializer):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)


class NewFeed(serializers.Serializer):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH, default="", allow_blank=True)
    seeds = serializers.ListField(
        child=serializers.CharField(),
        allow_empty=False,
        max_length=settings.MAX_RATED_PAPERS,
        help_text="Papers, each by its own id, an arXiv id, a DOI or a URL.",
    )


class Sliders(serializers.Serializer):
    sliders = serializers.DictField(
        child=serializers.IntegerField(min_value=0, max_value=TOP_SLIDER)
    )


class RevisionSerializer(serializers.Serializer):
    number = serializers.IntegerField(source="revision.number")
    kind = serializers.ChoiceField(Revision.Kind.choices, source="revision.kind")
    created = serializers.DateTimeField(source="revision.created")
    changes = serializers.ListField(child=serializers.CharField())


def _shown(feed: Feed, status: int = 200) -> Response:
    return Response(FeedSerializer(feed).data, status)


@extend_schema(
    "feeds_list", methods=["GET"], parameters=[PageQuery], responses=page_of(FeedSerializer)
)
@extend_schema(methods=["POST"], request=NewFeed, responses={201: FeedSerializer})
@api_view(["GET", "POST"])
def feeds(request: Request) -> Response:
    """Your feeds, or a new one from seed papers."""
    user = reader(request)
    if request.method == "POST":
        body = validated(NewFeed, request.data)
        seed_ids = [paper.pk for paper in find_papers(body["seeds"], user)]
        return _shown(lifecycle.create_feed(user, body["name"], seed_ids), 201)
    own = user.feeds.select_related("latest").defer("latest__model")
    return paged(request, own, _listed)


def _listed(page: list[Feed]) -> Any:
    return FeedSerializer(page, many=True, context={"pending": revisions.pending_counts(page)}).data


@extend_schema(methods=["GET", "PATCH"], request=FeedName, responses=FeedSerializer)
@extend_schema(methods=["DELETE"], responses={204: None})
@api_view(["GET", "PATCH", "DELETE"])
def feed(request: Request, feed_id: int) -> Response:
    """Read, rename or delete a feed."""
    feed = own_feed(request, feed_id)
    if request.method == "DELETE":
        feed.delete()
        return Response(status=204)
    if request.method == "PATCH":
        lifecycle.rename(feed, validated(FeedName, request.data)["name"])
    return _shown(feed)


@extend_schema(request=None, responses={201: FeedSerializer})
@api_view(["POST"])
def copy(request: Request, feed_id: int) -> Response:
    """A new feed with the same ratings, annotations and sliders."""
    return _shown(lifecycle.copy_feed(own_feed(request, feed_id)), 201)


def _action(act: Callable[..., None], description: str) -> Any:
    @extend_schema(request=None, responses=FeedSerializer, description=description)
    @api_view(["POST"])
    def view(request: Request, feed_id: int, **arguments: int) -> Response:
        feed = own_feed(request, feed_id)
        act(feed, **arguments)
        return _shown(feed)

    return view


refresh = _action(revisions.refresh, "Apply everything that is pending, as one new revision.")
undo_refresh = _action(revisions.undo_refresh, "Take back the last refresh's annotations.")
undo_all = _action(revisions.undo_all, "Remove every annotation, applied or pending.")
discard = _action(feedback.discard_pending, "Drop everything that is pending.")
return_to = _action(revisions.return_to, "Bring back a revision's annotations and sliders.")


@extend_schema(request=Sliders, responses=FeedSerializer)
@api_view(["POST"])
def sliders(request: Request, feed_id: int) -> Response:
    """Set sources' sliders, from 0 to 10. They are pending until a refresh."""
    feed = own_feed(request, feed_id)
    feedback.set_sliders(feed, validated(Sliders, request.data)["sliders"])
    return _shown(feed)


@extend_schema(parameters=[PageQuery], responses=page_of(RevisionSerializer))
@api_view(["GET"])
def history(request: Request, feed_id: int) -> Response:
    """The feed's revisions, newest first, each with what it applied."""
    feed = own_feed(request, feed_id)
    return paged(
        request,
        newest_first(feed),
        lambda page: RevisionSerializer(describe(feed, page), many=True).data,
    )
