"""Exports, and private records."""

from typing import Any

from django.http import Http404, HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, content_negotiation_class
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import reader
from common.api import PageQuery, one_by_one, page_of, paged, validated
from feeds.access import own_feed
from feeds.rankings import Filter
from library import exports
from library.private import private_records, remove_records
from papers.formats.writing import FORMATS
from papers.lookup import known_papers
from papers.serializers import PaperSerializer, paper_json

FILES = {(200, each.content_type.split(";")[0]): OpenApiTypes.BINARY for each in FORMATS.values()}


class AnyAccepted(DefaultContentNegotiation):
    """`format` chooses the file's type, and errors are JSON, whatever the Accept header says."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class FormatQuery(serializers.Serializer):
    format = serializers.ChoiceField(list(FORMATS), default="bibtex")


class SavedExportQuery(FormatQuery):
    read = serializers.BooleanField(default=None, allow_null=True)


class FeedExportQuery(FormatQuery):
    limit = serializers.IntegerField(
        min_value=1, max_value=exports.LARGEST_SIZE, default=exports.USUAL_SIZE
    )
    since = serializers.DateField(default=None)
    until = serializers.DateField(default=None)
    category = serializers.CharField(default="", allow_blank=True, max_length=100)


@extend_schema(parameters=[SavedExportQuery], responses=FILES)
@api_view(["GET"])
@content_negotiation_class(AnyAccepted)
def saved(request: Request) -> HttpResponse:
    """Your saved papers as a file, with notes and read marks."""
    query = validated(SavedExportQuery, request.query_params)
    return exports.export_saved(reader(request), query["format"], query["read"])


@extend_schema(parameters=[FeedExportQuery], responses=FILES)
@api_view(["GET"])
@content_negotiation_class(AnyAccepted)
def feed(request: Request, feed_id: int) -> HttpResponse:
    """The feed's best papers as a file, in order."""
    feed, query = own_feed(request, feed_id), validated(FeedExportQuery, request.query_params)
    only = Filter(query["since"], query["until"], query["category"])
    return exports.export_feed(feed, query["format"], only, query["limit"])


@extend_schema(parameters=[PageQuery], responses=page_of(PaperSerializer))
@api_view(["GET"])
def records(request: Request) -> Response:
    """The records that only you can see, newest first."""
    own = private_records(reader(request))
    return paged(request, own, one_by_one(paper_json))


@extend_schema(responses={204: None})
@api_view(["DELETE"])
def remove(request: Request, reference: str) -> Response:
    """Remove a private record, with its ratings and its bookmark."""
    user = reader(request)
    [paper] = known_papers([reference], user)
    if not (paper and remove_records(private_records(user).filter(pk=paper.pk))):
        raise Http404
    return Response(status=204)
