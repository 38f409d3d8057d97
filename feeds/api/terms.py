"""A feed's terms, authors and categories, and the reader's annotations of them."""

from typing import Any

from django.conf import settings
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import PageQuery, one_by_one, page_of, paged, validated
from explanations.standings import FEATURE_NOUNS, LISTS, TOP_COUNT, Standing
from feeds import feedback
from feeds.access import own_feed
from feeds.rankings import Ranking
from ranking.steering import TOP_RATING


class TermsQuery(PageQuery):
    q = serializers.CharField(default="", allow_blank=True, max_length=settings.MAX_QUERY_LENGTH)
    source = serializers.ChoiceField(list(FEATURE_NOUNS), default="terms")  # type: ignore[assignment]
    show = serializers.ChoiceField(list(LISTS), default="top")
    limit = serializers.IntegerField(
        min_value=1, max_value=settings.MAX_PAGE_SIZE, default=TOP_COUNT
    )


class NamedTerm(serializers.Serializer):
    term = serializers.CharField(max_length=settings.MAX_QUERY_LENGTH)
    source = serializers.ChoiceField(  # type: ignore[assignment]
        list(FEATURE_NOUNS), required=False, help_text="By default, the first that has the name."
    )


class Adjustment(NamedTerm):
    steps = serializers.IntegerField(help_text="Tenths to move by: 1 or -1 for one click.")


class Muting(NamedTerm):
    muted = serializers.BooleanField(default=True)


class TermSerializer(serializers.Serializer):
    term = serializers.CharField()
    source = serializers.ChoiceField(list(FEATURE_NOUNS))  # type: ignore[assignment]
    rating = serializers.FloatField(help_text="The rating that the ranking uses now.")
    learned_rating = serializers.FloatField()
    pending_rating = serializers.FloatField(allow_null=True)
    annotated = serializers.BooleanField()
    counts_against = serializers.BooleanField()
    muted = serializers.BooleanField()
    mute_pending = serializers.BooleanField()

    def to_representation(self, instance: Standing) -> dict[str, Any]:
        return term_json(instance)


class ChangedTermSerializer(TermSerializer):
    related = TermSerializer(
        many=True, help_text="After muting or lowering, the terms that travel with this one."
    )


def term_json(standing: Standing) -> dict[str, Any]:
    return {
        "term": standing.label,
        "source": standing.source,
        "rating": standing.rating / TOP_RATING,
        "learned_rating": standing.learned / TOP_RATING,
        "pending_rating": None if standing.pending is None else standing.pending / TOP_RATING,
        "annotated": standing.annotated,
        "counts_against": standing.counts_against,
        "muted": standing.muted,
        "mute_pending": standing.mute_pending,
    }


def _changed(ranking: Ranking, standing: Standing, *, turned_down: bool) -> Response:
    related = ranking.standings().companions_of(standing) if turned_down else []
    return Response({**term_json(standing), "related": list(map(term_json, related))})


@extend_schema(parameters=[TermsQuery], responses=page_of(TermSerializer))
@api_view(["GET"])
def terms(request: Request, feed_id: int) -> Response:
    """The 80 terms of highest weight or, with `q`, matches in the whole vocabulary."""
    query = validated(TermsQuery, request.query_params)
    standings = Ranking(own_feed(request, feed_id)).standings(query["source"])
    names = standings.listed(query["show"], query["q"])
    return paged(request, names, one_by_one(lambda name: term_json(standings.of(name))), TermsQuery)


@extend_schema(request=Adjustment, responses=ChangedTermSerializer)
@api_view(["POST"])
def adjust(request: Request, feed_id: int) -> Response:
    """Plus or minus. The new rating is pending until a refresh."""
    feed, body = own_feed(request, feed_id), validated(Adjustment, request.data)
    standing = feedback.adjust(feed, body["term"], body["steps"], body.get("source"))
    return _changed(Ranking(feed), standing, turned_down=body["steps"] < 0)


@extend_schema(request=NamedTerm, responses=TermSerializer)
@api_view(["POST"])
def reset(request: Request, feed_id: int) -> Response:
    """Give a term its learned rating again."""
    feed, body = own_feed(request, feed_id), validated(NamedTerm, request.data)
    return Response(term_json(feedback.reset(feed, body["term"], body.get("source"))))


@extend_schema(request=Muting, responses=ChangedTermSerializer)
@api_view(["POST"])
def mute(request: Request, feed_id: int) -> Response:
    """Take a term's, author's or category's papers out of the feed, or let them back."""
    feed, body = own_feed(request, feed_id), validated(Muting, request.data)
    standing = feedback.mute(feed, body["term"], body["muted"], body.get("source"))
    return _changed(Ranking(feed), standing, turned_down=body["muted"])
