"""One paper in one feed: its score, why it is not higher, and what to rate next."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import reader
from common.api import validated
from feeds import why_not as suggestions
from feeds.access import own_feed
from feeds.api.ranked import PaperQuery
from feeds.api.terms import TermSerializer
from feeds.breakdowns import break_down
from feeds.estimates import word_estimate
from feeds.rankings import Ranking
from feeds.teaching import questions
from papers.lookup import find_paper
from papers.models import Paper
from papers.serializers import PaperSerializer


class ContributionSerializer(serializers.Serializer):
    source = serializers.CharField()  # type: ignore[assignment]
    term = serializers.CharField(source="label")
    contribution = serializers.FloatField(source="value")


class ExplanationSerializer(serializers.Serializer):
    score = serializers.FloatField()
    rank = serializers.IntegerField(help_text="If the paper is left out, the rank it would have.")
    left_out = serializers.ChoiceField(["", "rated", "muted", "unindexed"])
    contributions = ContributionSerializer(many=True)


class WhyNotSerializer(serializers.Serializer):
    rank = serializers.IntegerField(source="breakdown.rank")
    left_out = serializers.CharField(source="breakdown.left_out")
    against = ContributionSerializer(many=True)
    lacks = TermSerializer(many=True)
    changes = serializers.ListField(
        child=serializers.CharField(),
        allow_null=True,
        source="change_lines",
        help_text="What would bring it into the top 20: empty if it is there, null if none.",
    )


class WordSerializer(serializers.Serializer):
    word = serializers.CharField()
    estimate = serializers.FloatField()


class EstimateSerializer(serializers.Serializer):
    words = WordSerializer(many=True, allow_null=True)


class QuestionsSerializer(serializers.Serializer):
    papers = PaperSerializer(many=True)
    terms = TermSerializer(many=True)


def _paper(request: Request) -> Paper:
    given = request.data if request.method == "POST" else request.query_params
    return find_paper(validated(PaperQuery, given)["paper"], reader(request))


@extend_schema(parameters=[PaperQuery], responses=ExplanationSerializer)
@api_view(["GET"])
def explanation(request: Request, feed_id: int) -> Response:
    """Any paper's score in this feed, as contributions that sum to it."""
    ranking = Ranking(own_feed(request, feed_id))
    return Response(ExplanationSerializer(break_down(ranking, _paper(request))).data)


@extend_schema(methods=["GET"], parameters=[PaperQuery], responses=WhyNotSerializer)
@extend_schema(methods=["POST"], request=PaperQuery, responses=WhyNotSerializer)
@api_view(["GET", "POST"])
def why_not(request: Request, feed_id: int) -> Response:
    """What keeps a paper out of the top 20. POST applies the changes that bring it in."""
    feed, paper = own_feed(request, feed_id), _paper(request)
    if request.method == "POST":
        suggestions.bring_in(feed, paper)
    return Response(WhyNotSerializer(suggestions.why_not(Ranking(feed), paper)).data)


@extend_schema(
    parameters=[PaperQuery], responses={200: EstimateSerializer, 202: EstimateSerializer}
)
@api_view(["GET"])
def estimate(request: Request, feed_id: int) -> Response:
    """LIME's estimate of the words that carry the score. While it answers 202, ask again."""
    words = word_estimate(Ranking(own_feed(request, feed_id)), _paper(request))
    if words is None:
        return Response({"words": None}, 202)
    return Response({"words": [{"word": word, "estimate": value} for word, value in words]})


@extend_schema(responses=QuestionsSerializer)
@api_view(["GET"])
def teach(request: Request, feed_id: int) -> Response:
    """The papers and terms whose rating would teach the feed most."""
    return Response(QuestionsSerializer(questions(Ranking(own_feed(request, feed_id)))).data)
