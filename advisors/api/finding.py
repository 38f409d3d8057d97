"""Advisors and keywords."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import reader
from advisors.api import shapes
from advisors.cards import cards_for
from advisors.describing import describe
from advisors.details import details_of
from advisors.finder import Finder
from advisors.keywords import MAX_KEYWORD_LENGTH, Keyword, find_keyword
from advisors.models import Directory
from advisors.naming import researcher_named
from advisors.profiles import profile_of, weights_of
from advisors.suggesting import suggestions
from common.api import PageQuery, asked_rows, one_by_one, page_of, paged, validated
from papers.serializers import PaperSerializer, paper_json


class RankedAdvisors(serializers.Serializer):
    count = serializers.IntegerField()
    results = shapes.AdvisorSerializer(many=True)
    recommended = shapes.AdvisorKeywordSerializer(many=True)


class SuggestionQuery(PageQuery):
    q = serializers.CharField(max_length=MAX_KEYWORD_LENGTH)


class WikipediaEntry(serializers.Serializer):
    title = serializers.CharField()
    url = serializers.URLField()
    summary = serializers.CharField()
    licence = serializers.CharField()


class KeywordDescription(shapes.AdvisorKeywordSerializer):
    wikipedia = WikipediaEntry(allow_null=True)
    related = shapes.AdvisorKeywordSerializer(many=True)
    paper = PaperSerializer(allow_null=True)


class DirectorySerializer(serializers.ModelSerializer[Directory]):
    class Meta:
        model = Directory
        fields = ["id", "name"]


def _keyword_json(keyword: Keyword) -> dict[str, str]:
    return {"keyword": keyword.label}


@extend_schema(
    parameters=[shapes.RankQuery], request=shapes.InterestProfile, responses=RankedAdvisors
)
@api_view(["POST"])
def rank(request: Request) -> Response:
    """Researchers by the sum of weight × similarity, and five more keywords. Nothing is saved."""
    body = validated(shapes.InterestProfile, request.data)
    rows = asked_rows(request, shapes.RankQuery)
    finder = Finder(body["directory"])
    weights = shapes.weights_in(finder.atlas, body["keywords"] if finder.size else [])
    count, matches = finder.rank(weights, rows)
    return Response(
        {
            "count": count,
            "results": [shapes.card_json(card) for card in cards_for(finder, matches)],
            "recommended": list(map(_keyword_json, finder.recommended(weights))),
        }
    )


@extend_schema(parameters=[SuggestionQuery], responses=page_of(shapes.AdvisorKeywordSerializer))
@api_view(["GET"])
def keywords(request: Request) -> Response:
    """The few keywords that best complete what has been typed."""
    query, finder = validated(SuggestionQuery, request.query_params), Finder()
    found = suggestions(finder.atlas, query["q"], finder.holders)
    return paged(request, found, one_by_one(_keyword_json))


@extend_schema(parameters=[shapes.AdvisorKeywordSerializer], responses=KeywordDescription)
@api_view(["GET"])
def about(request: Request) -> Response:
    """What a keyword is. Credit Wikipedia wherever you show its summary."""
    text = validated(shapes.AdvisorKeywordSerializer, request.query_params)["keyword"]
    finder = Finder()
    keyword, article, related, paper, licence, _ = describe(
        finder, find_keyword(finder.atlas, text)
    )
    entry = article and {name: getattr(article, name) for name in ("title", "url", "summary")}
    return Response(
        {
            "keyword": keyword.label,
            "wikipedia": entry and {**entry, "licence": licence},
            "related": list(map(_keyword_json, related)),
            "paper": paper and paper_json(paper),
        }
    )


@extend_schema(responses=shapes.AdvisorDetails)
@api_view(["GET"])
def person(request: Request, handle: str) -> Response:
    """One researcher. The score and the evidence are for your saved profile."""
    profile = profile_of(reader(request))
    finder = Finder(profile.directory)
    details = details_of(finder, weights_of(profile), researcher_named(finder.graph, handle))
    return Response(
        {
            **shapes.card_json(details.card),
            "interests": [keyword.label for keyword, _ in details.interests],
            "evidence": [paper_json(item.paper) for item in details.evidence],
            "co_authors": [
                {"id": handle, "name": name, "papers": papers}
                for handle, name, papers in details.co_authors
            ],
        }
    )


@extend_schema(parameters=[PageQuery], responses=page_of(DirectorySerializer))
@api_view(["GET"])
def directories(request: Request) -> Response:
    """The directories that a ranking can be held to."""
    return paged(request, Directory.objects.all(), one_by_one(DirectorySerializer))
