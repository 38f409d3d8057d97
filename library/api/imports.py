"""Imports: making one, its report and suggested feeds, and using its papers."""

from typing import Any

from django.conf import settings
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import owned, reader
from common.api import PageQuery, one_by_one, page_of, paged, validated
from common.errors import Refusal, Unavailable
from feeds.access import own_feed
from library import authors, importing, reports, using
from library.models import Entry, Import
from library.topics import topics_of
from papers import rows
from papers.lookup import find_papers
from papers.serializers import PaperSerializer, paper_json
from ranking.clustering import MOST_TOPICS


class NewImport(serializers.Serializer):
    file = serializers.FileField(required=False, allow_empty_file=True)
    text = serializers.CharField(
        required=False, trim_whitespace=False, help_text="Ids, DOIs, URLs or titles, one a line."
    )
    papers = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        allow_empty=False,
        max_length=settings.MAX_UPLOAD_RECORDS,
        help_text="Papers that are here already, such as some of an author's.",
    )


class TopicsQuery(serializers.Serializer):
    topics = serializers.IntegerField(
        default=None, min_value=1, max_value=MOST_TOPICS, help_text="How many feeds to suggest."
    )


class AuthorQuery(PageQuery):
    name = serializers.CharField()


class Destination(serializers.Serializer):
    feed = serializers.IntegerField(required=False, help_text="Add pending seeds to this feed.")
    saved = serializers.BooleanField(default=False, help_text="Add to your saved papers.")


class AddedSerializer(serializers.Serializer):
    added = serializers.IntegerField()


class ImportSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    created = serializers.DateTimeField()


class ImportedPaperSerializer(PaperSerializer):
    record = serializers.CharField(help_text="Where the record stood in the file.")
    status = serializers.ChoiceField(["matched", "added"])
    reason = serializers.CharField()
    lookup = serializers.ChoiceField(Entry.Lookup.choices, allow_null=True)
    lookup_problem = serializers.CharField()


class SkippedSerializer(serializers.Serializer):
    record = serializers.CharField()
    reason = serializers.CharField()


class SuggestionSerializer(serializers.Serializer):
    name = serializers.CharField()
    terms = serializers.ListField(child=serializers.CharField())
    seeds = serializers.ListField(child=serializers.IntegerField())


class ReportSerializer(ImportSerializer):
    read = serializers.IntegerField(help_text="The length of `papers` plus that of `skipped`.")
    matched = serializers.IntegerField()
    added = serializers.IntegerField()
    waiting = serializers.IntegerField(help_text="How many records are still to be looked up.")
    papers = ImportedPaperSerializer(many=True)
    skipped = SkippedSerializer(many=True)
    suggestions = SuggestionSerializer(many=True, help_text="Each can be posted to `feeds/`.")


def _report(source: Import, topic_count: int | None = None) -> dict[str, Any]:
    fields = ("position", "status", "reason", "lookup", "lookup_problem")
    entries = list(source.entries.values_list("paper", *fields))
    known = {paper.pk: paper for paper in rows.papers_with("id", reports.paper_ids(source))}
    papers, skipped = [], []
    for key, position, status, reason, lookup, problem in entries:
        entry = {"record": position, "reason": reason}
        if key in known:
            outcome = {"status": status, "lookup": lookup or None, "lookup_problem": problem}
            papers.append(paper_json(known[key]) | entry | outcome)
        elif status == Entry.Status.SKIPPED:
            skipped.append(entry)
        else:
            skipped.append(entry | {"reason": "Its paper has been removed since."})
    try:
        topics = topics_of(source, topic_count)
    except Unavailable:  # the records are in, and that must be told even without an index
        topics = []
    counts = reports.counts(source)
    return {
        **ImportSerializer(source).data,
        **{shelf: counts[shelf] for shelf in ("read", "matched", "added", "waiting")},
        "papers": papers,
        "skipped": skipped,
        "suggestions": [{"name": topic.name, **vars(topic)} for topic in topics],
    }


@extend_schema(
    methods=["GET"],
    operation_id="imports_list",
    parameters=[PageQuery],
    responses=page_of(ImportSerializer),
)
@extend_schema(methods=["POST"], request=NewImport, responses={201: ReportSerializer})
@api_view(["GET", "POST"])
def imports(request: Request) -> Response:
    """Your imports, or a new one from one of `file` (multipart), `text` and `papers`."""
    user = reader(request)
    if request.method == "GET":
        own = user.imports.defer("last_topics")
        return paged(request, own, one_by_one(ImportSerializer))
    body = validated(NewImport, request.data)
    if len(body) != 1:
        raise Refusal("Send one of `file` (as multipart), `text` and `papers`.")
    if "file" in body:
        source = importing.import_upload(user, request.FILES.getlist("file"))
    elif "text" in body:
        source = importing.import_text(user, body["text"])
    else:
        source = importing.import_papers(user, "", find_papers(body["papers"], user))
    return Response(_report(source), 201)


@extend_schema(methods=["GET"], parameters=[TopicsQuery], responses=ReportSerializer)
@extend_schema(methods=["DELETE"], responses={204: None})
@api_view(["GET", "DELETE"])
def one_import(request: Request, import_id: int) -> Response:
    """The report as it now stands. Deleting it leaves its papers, and the feeds made from them."""
    source = owned(Import, request, pk=import_id)
    if request.method == "DELETE":
        source.delete()
        return Response(status=204)
    return Response(_report(source, validated(TopicsQuery, request.query_params)["topics"]))


@extend_schema(request=Destination, responses=AddedSerializer)
@api_view(["POST"])
def add(request: Request, import_id: int) -> Response:
    """Add an import's papers to a feed, or to your saved papers with their notes."""
    source, body = owned(Import, request, pk=import_id), validated(Destination, request.data)
    if body["saved"] == ("feed" in body):
        raise Refusal("Send either `feed` or `saved`.")
    if body["saved"]:
        return Response({"added": using.add_to_saved(source)})
    return Response({"added": using.add_to_feed(source, own_feed(request, body["feed"]))})


@extend_schema(parameters=[AuthorQuery], responses=page_of(PaperSerializer))
@api_view(["GET"])
def author(request: Request) -> Response:
    """The papers under a name, which several people may share. Post yours as `papers`."""
    query = validated(AuthorQuery, request.query_params)
    papers, _ = authors.papers_by(query["name"], reader(request))
    return paged(request, papers, one_by_one(paper_json))
