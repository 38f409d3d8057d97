from django.conf import settings
from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import reader
from common.api import PageQuery, page_of, validated
from common.errors import Refusal
from papers.corpus import current_corpus
from papers.lookup import find_paper
from papers.serializers import PaperSerializer, paper_json


class SearchQuery(PageQuery):
    q = serializers.CharField(
        default="",
        allow_blank=True,
        trim_whitespace=False,
        help_text='Words, "phrases", author:, title:, cat:, year: and -word; or an identifier. '
        f"At most {settings.MAX_QUERY_LENGTH:,} characters. Without it the newest come first.",
    )
    category = serializers.CharField(default="", allow_blank=True, help_text="cs.LG, or all of cs.")
    since = serializers.DateField(default=None, allow_null=True, help_text="Inclusive.")
    until = serializers.DateField(default=None, allow_null=True, help_text="Inclusive.")


@extend_schema("papers_list", parameters=[SearchQuery], responses=page_of(PaperSerializer))
@api_view(["GET"])
def search(request: Request) -> Response:
    """Search the shared papers and your own records."""
    options = dict(validated(SearchQuery, request.query_params))
    found = current_corpus().search(options.pop("q"), user=reader(request), **options)
    return Response({"count": found.count, "results": [*map(paper_json, found.papers)]})


@extend_schema(
    parameters=[
        OpenApiParameter("reference", str, "path", description="An id, arXiv id, DOI or URL.")
    ],
    responses=PaperSerializer,
)
@api_view(["GET"])
def paper(request: Request, reference: str) -> Response:
    """One paper."""
    try:
        return Response(paper_json(find_paper(reference, reader(request))))
    except Refusal as refusal:
        raise NotFound(str(refusal)) from refusal


urlpatterns = [
    path("papers/", search, name="papers"),
    path("papers/<path:reference>/", paper, name="paper"),
]
