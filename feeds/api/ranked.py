"""A feed's papers: the ranking, a preview of the next one, and ratings."""

from typing import Any

from django.conf import settings
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import reader
from common.api import PageQuery, one_by_one, page_of, paged, validated
from common.outages import if_there_is_room
from feeds import changes, feedback
from feeds.access import own_feed
from feeds.models import Feed, Rating
from feeds.rankings import EVERYTHING, Filter, Ranking, Recommendation, corpus_of
from feeds.similar import similar_paper_ids
from feeds.visits import note_visit
from papers.corpus import current_corpus
from papers.lookup import find_paper
from papers.serializers import PaperSerializer, paper_json


class FeedQuery(PageQuery):
    since = serializers.DateField(default=None, help_text="Published on this day or later.")
    until = serializers.DateField(default=None, help_text="Published on this day or earlier.")
    category = serializers.CharField(default="", allow_blank=True, max_length=100)
    new = serializers.BooleanField(
        default=False, help_text="Count this as a visit, and list what arrived since the last."
    )
    moves = serializers.BooleanField(
        default=False, help_text="Add `moved`: places gained at the last refresh, null if new."
    )
    snapshot = serializers.CharField(
        default="",
        allow_blank=True,
        max_length=100,
        help_text="An earlier answer's `snapshot`, to page through the same papers.",
    )


class PaperQuery(serializers.Serializer):
    paper = serializers.CharField(help_text="Its own id, an arXiv id, a DOI or a URL.")


class WhySerializer(serializers.Serializer):
    term = serializers.CharField()
    contribution = serializers.FloatField()


class RankedPaperSerializer(PaperSerializer):
    rank = serializers.IntegerField()
    score = serializers.FloatField()
    parts = serializers.DictField(child=serializers.FloatField())
    why = WhySerializer(many=True)
    moved = serializers.IntegerField(required=False, allow_null=True)


class PreviewSerializer(serializers.Serializer):
    changes = serializers.ListField(child=serializers.CharField())
    entering = PaperSerializer(many=True)
    leaving = PaperSerializer(many=True)


class NewRating(PaperQuery):
    rating = serializers.ChoiceField(Rating.Value.choices)


class RatingSerializer(serializers.Serializer):
    paper = PaperSerializer()
    rating = serializers.ChoiceField(Rating.Value.choices)
    pending = serializers.BooleanField()


@extend_schema(
    parameters=[FeedQuery],
    responses=page_of(RankedPaperSerializer, snapshot=serializers.CharField()),
)
@api_view(["GET"])
def papers(request: Request, feed_id: int) -> Response:
    """The feed's papers, best first, each with the terms that explain it."""
    feed, query = own_feed(request, feed_id), validated(FeedQuery, request.query_params)
    ranking = _continued(feed, query["offset"], query["snapshot"])
    if query["new"]:
        note_visit(ranking, signed_in=None)
    after = feed.window_after if query["new"] else 0
    only = Filter(query["since"], query["until"], query["category"], after)
    count, shown = ranking.page(query["limit"], query["offset"], only)
    results = _ranked_json(ranking, shown)
    if query["moves"]:
        moves = changes.moves_since_previous(ranking, shown, only)
        for result in results:
            result["moved"] = moves.get(result["id"], 0)
    return Response({"count": count, "snapshot": ranking.corpus.name, "results": results})


def _continued(feed: Feed, offset: int, snapshot: str) -> Ranking:
    """Later pages keep to the first page's papers, even for a client that sends no snapshot."""
    corpus = corpus_of(feed.generation, snapshot or (feed.listed_generation if offset else ""))
    if not snapshot and corpus.name != feed.listed_generation:
        with if_there_is_room():
            Feed.objects.filter(pk=feed.pk).update(listed_generation=corpus.name)
    return Ranking(feed, corpus=corpus)


def _ranked_json(ranking: Ranking, shown: list[Recommendation]) -> list[dict[str, Any]]:
    whys = ranking.why([item.paper for item in shown], settings.LOCAL_GAMMA)
    return [
        {
            **paper_json(item.paper),
            "rank": item.rank,
            "score": item.score,
            "parts": item.parts,
            "why": [{"term": term.label, "contribution": term.value} for term in why],
        }
        for item, why in zip(shown, whys, strict=True)
    ]


@extend_schema(responses=PreviewSerializer)
@api_view(["GET"])
def preview(request: Request, feed_id: int) -> Response:
    """What a refresh would bring into the top 25, and push out of it."""
    found = changes.preview(Ranking(own_feed(request, feed_id)), EVERYTHING)
    return Response(
        {
            "changes": found.changes,
            "entering": [paper_json(item.paper) for item in found.entering],
            "leaving": [paper_json(item.paper) for item in found.leaving],
        }
    )


@extend_schema(methods=["GET"], parameters=[PageQuery], responses=page_of(RatingSerializer))
@extend_schema(methods=["POST"], request=NewRating, responses=RatingSerializer)
@api_view(["GET", "POST"])
def ratings(request: Request, feed_id: int) -> Response:
    """The feed's seeds and ratings. A new rating is pending until a refresh."""
    feed = own_feed(request, feed_id)
    if request.method == "POST":
        body = validated(NewRating, request.data)
        paper = find_paper(body["paper"], reader(request))
        return Response(_rating_json(feedback.rate(feed, paper, body["rating"])))
    return paged(request, feedback.ratings_of(feed), one_by_one(_rating_json))


def _rating_json(rating: Rating) -> dict[str, Any]:
    return {"paper": paper_json(rating.paper), "rating": rating.value, "pending": rating.is_pending}


@extend_schema(parameters=[PageQuery], responses=page_of(PaperSerializer))
@api_view(["GET"])
def similar(request: Request, reference: str) -> Response:
    """The papers most like one paper, 250 at most."""
    paper, corpus = find_paper(reference, reader(request)), current_corpus()
    keys = similar_paper_ids(corpus, [paper], count=settings.MAX_PAGE_SIZE)
    return paged(request, keys, lambda page: map(paper_json, corpus.papers(page)))
