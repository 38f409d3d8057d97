"""The two calls of Semantic Scholar's Recommendations API, in its words and shapes."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

import numpy as np
from django.conf import settings
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import reader
from accounts.authentication import TokenAuthentication
from common.api import checked
from common.errors import Refusal, Unavailable
from feeds.similar import similar_paper_ids
from library.api.scholar_fields import CORPUS_ID_START, FIELDS
from papers.corpus import Corpus, current_corpus
from papers.lookup import known_papers
from papers.models import Paper

USUAL_LIMIT, HIGHEST_LIMIT = 100, 500
RECENT = timedelta(days=60)
_PAPER_ID = re.compile(r"[0-9a-f]{40}", re.IGNORECASE)
_CORPUS_ID = re.compile(r"corpusid:([0-9]{1,18})", re.IGNORECASE)
_PREFIX = re.compile(r"^(?:url|doi):", re.IGNORECASE)


class KeyAuthentication(TokenAuthentication):
    def authenticate(self, request: Request) -> Any:
        key = request.headers.get("x-api-key")
        return self.authenticate_credentials(key) if key else super().authenticate(request)


class ScholarQuery(serializers.Serializer):
    limit = serializers.IntegerField(min_value=1, max_value=HIGHEST_LIMIT, default=USUAL_LIMIT)


class ScholarExamples(serializers.Serializer):
    positivePaperIds = serializers.ListField(
        child=serializers.CharField(),
        default=None,
        allow_null=True,
        max_length=settings.MAX_RATED_PAPERS,
    )
    negativePaperIds = serializers.ListField(
        child=serializers.CharField(),
        default=None,
        allow_null=True,
        max_length=settings.MAX_RATED_PAPERS,
    )


@extend_schema(exclude=True)  # it is Semantic Scholar's interface; docs/library.md describes it
class ScholarView(APIView):
    authentication_classes = [KeyAuthentication]

    def handle_exception(self, error: Exception) -> Response:
        """The client understands 403 but not 401, and 500 or 504 but not 503."""
        if isinstance(error, exceptions.NotAuthenticated | exceptions.AuthenticationFailed):
            return Response({"message": "Send a Whypaper API token as x-api-key."}, 403)
        if isinstance(error, Unavailable):
            return Response({"message": str(error)}, 504)
        if isinstance(error, Refusal):
            return Response({"error": str(error)}, 400)
        if isinstance(error, exceptions.APIException):
            return Response({"error": str(error.detail)}, error.status_code)
        raise error

    def answer(self, liked: Sequence[str], disliked: Sequence[str], recent: bool) -> Response:
        query = self.request.query_params
        limit = checked(ScholarQuery, query)["limit"]
        fields = _fields(query.get("fields") or "title")
        if not liked:
            raise Refusal("No positive paper examples given")
        rated, corpus = (self._papers(liked), self._papers(disliked)), current_corpus()
        since = _recent_since(corpus) if recent else None
        papers = corpus.papers(similar_paper_ids(corpus, *rated, count=limit, since=since))
        shown = [{name: FIELDS[name](paper) for name in fields} for paper in papers]
        return Response({"recommendedPapers": shown})

    def _papers(self, ids: Sequence[str]) -> list[Paper]:
        papers = known_papers(map(_reference, ids), reader(self.request))
        for given, paper in zip(ids, papers, strict=True):
            if not paper:
                raise exceptions.NotFound(f"Paper with id {given[:200]} not found")
        return list(dict.fromkeys(filter(None, papers)))


class ForPaper(ScholarView):
    def get(self, request: Request, paper_id: str) -> Response:
        pool = request.query_params.get("from", "recent")
        if pool not in ("recent", "all-cs"):
            raise Refusal("from: Use recent or all-cs.")
        return self.answer([paper_id], [], recent=pool == "recent")


class ForLists(ScholarView):
    def post(self, request: Request) -> Response:
        body = checked(ScholarExamples, request.data)
        return self.answer(body["positivePaperIds"], body["negativePaperIds"] or [], recent=False)


def _fields(text: str) -> list[str]:
    """A part of a field, such as authors.name, gives the whole field."""
    names = [name.strip().partition(".")[0] for name in text.split(",") if name.strip()]
    if unknown := [name for name in names if name not in FIELDS]:
        raise Refusal(f"Unrecognized or unsupported fields: [{', '.join(unknown)}]")
    return ["paperId", *names]


def _reference(given: str) -> str | int:
    if _PAPER_ID.fullmatch(given):
        return int(given, 16)
    if corpus_id := _CORPUS_ID.fullmatch(given):
        return int(corpus_id[1]) - CORPUS_ID_START
    return _PREFIX.sub("", given)


def _recent_since(corpus: Corpus) -> date | None:
    """Counted back from the newest paper, so that a corpus which is not kept up still answers."""
    published = corpus.index.published
    past = published[published <= np.datetime64(timezone.localdate())]
    return past.max().item() - RECENT if len(past) else None
