"""Saved papers."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import reader
from common.api import PageQuery, one_by_one, page_of, paged, validated
from feeds.api.ranked import PaperQuery
from feeds.models import MAX_NOTE_LENGTH, SavedPaper
from feeds.saving import save_paper, saved_papers, unsave_paper
from papers.lookup import find_paper
from papers.serializers import PaperSerializer, paper_json


class SavedQuery(PageQuery):
    read = serializers.BooleanField(default=None, allow_null=True)


class Bookmark(PaperQuery):
    note = serializers.CharField(required=False, allow_blank=True, max_length=MAX_NOTE_LENGTH)
    read = serializers.BooleanField(required=False, allow_null=True)


class SavedPaperSerializer(PaperSerializer):
    note = serializers.CharField()
    read = serializers.BooleanField()
    saved = serializers.DateTimeField()


def _saved_json(saved: SavedPaper) -> dict[str, Any]:
    return {**paper_json(saved.paper), "note": saved.note, "read": saved.read, "saved": saved.saved}


@extend_schema(methods=["GET"], parameters=[SavedQuery], responses=page_of(SavedPaperSerializer))
@extend_schema(methods=["POST"], request=Bookmark, responses=SavedPaperSerializer)
@api_view(["GET", "POST"])
def saved(request: Request) -> Response:
    """Your saved papers. Posting one that is already saved changes its note or read mark."""
    user = reader(request)
    if request.method == "POST":
        body = dict(validated(Bookmark, request.data))
        paper = find_paper(body.pop("paper"), user)
        given = {field: value for field, value in body.items() if value is not None}
        return Response(_saved_json(save_paper(user, paper, **given)))
    own = saved_papers(user, validated(SavedQuery, request.query_params)["read"])
    return paged(request, own, one_by_one(_saved_json))


@extend_schema(responses={204: None})
@api_view(["DELETE"])
def unsave(request: Request, reference: str) -> Response:
    """Remove a bookmark, with its note."""
    unsave_paper(reader(request), find_paper(reference, reader(request)))
    return Response(status=204)
