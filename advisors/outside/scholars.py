"""Affiliation, impact and links from OpenAlex. Every call is for one entity, and so is free."""

import re
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db.models import F, Q
from django.utils import timezone

from advisors.models import Member, Scholar
from advisors.naming import by_researcher, handle_of, naming, researcher_with
from harvests.sources import openalex
from harvests.sources.openalex_works import PLACEHOLDER_AUTHORS, Json, short_id
from papers import rows
from papers.models import Paper
from papers.text import one_line
from ranking.folding import author_name
from ranking.people.graph import Graph

FRESH_FOR = timedelta(days=30)
MOST_A_RUN = 1_000
PAPERS_TRIED = 3
_ORCID = re.compile(r"(?:\d{4}-){3}\d{3}[\dX]")


def request_scholars(graph: Graph, people: Iterable[int]) -> None:
    wanted = [Scholar(handle=handle_of(graph.bylines(p)), **naming(graph, p)) for p in people]
    Scholar.objects.bulk_create(wanted, ignore_conflicts=True)


def fetch_scholars(graph: Graph) -> tuple[int, int]:
    """Those whom readers have seen and directories list. Returns how many were found, of all."""
    members = by_researcher(graph, Member.objects.only("bylines"))
    known = by_researcher(graph, Scholar.objects.only("bylines").iterator()) if members else {}
    request_scholars(graph, members.keys() - known.keys())
    stale = Q(fetched=None) | Q(fetched__lt=timezone.now() - FRESH_FOR)
    due = Scholar.objects.filter(stale).order_by(F("fetched").asc(nulls_first=True), "-id")
    found = [_refresh(graph, scholar) for scholar in due[:MOST_A_RUN]]
    return sum(found), len(found)


def _refresh(graph: Graph, scholar: Scholar) -> bool:
    person = researcher_with(graph, scholar.bylines)
    author_id = "" if person is None else _author_id(graph, person)
    author = (author_id and openalex.get(f"authors/{author_id}")) or {}
    fields = _fields({} if short_id(author.get("id")) in PLACEHOLDER_AUTHORS else author)
    Scholar.objects.filter(pk=scholar.pk).update(**fields, fetched=timezone.now())
    return bool(fields["openalex_id"])


def _author_id(graph: Graph, person: int) -> str:
    """Through a paper of theirs, since a search by name would find namesakes."""
    names = graph.bylines(person).keys()
    papers = rows.papers_in_order(graph.index.keys[graph.papers(person)[:50]])
    for paper in papers:
        for name, stored in zip(paper.authors, paper.author_ids, strict=False):
            if author_name(name) in names and openalex.parse_id("author", stored):
                return stored
    # The oldest first: the newest may not have reached OpenAlex yet.
    for doi in [doi for paper in reversed(papers) for doi in _dois(paper)][:PAPERS_TRIED]:
        work = openalex.get(f"works/doi:{doi}", {"select": "id,authorships"}) or {}
        for each in work.get("authorships") or ():
            author_id = short_id((each.get("author") or {}).get("id"))
            if names_in(each) & names and author_id not in {"", *PLACEHOLDER_AUTHORS}:
                return author_id
    return ""


def names_in(authorship: Json) -> set[str]:
    author = authorship.get("author") or {}
    spellings = authorship.get("raw_author_name"), author.get("display_name")
    return {author_name(spelling) for spelling in spellings if spelling}


def _dois(paper: Paper) -> list[str]:
    return list(filter(None, [paper.arxiv_id and f"10.48550/arxiv.{paper.arxiv_id}", paper.doi]))


def _fields(author: Json) -> dict[str, Any]:
    figures = author.get("summary_stats") or {}
    places = (each.get("display_name") for each in author.get("last_known_institutions") or ())
    orcid = _ORCID.search(author.get("orcid") or "")
    return {
        "openalex_id": openalex.parse_id("author", author.get("id") or "") or "",
        "orcid": orcid[0] if orcid else "",
        "affiliation": one_line("; ".join(list(filter(None, places))[:2])),
        "citations": author.get("cited_by_count"),
        "h_index": figures.get("h_index"),
        "i10_index": figures.get("i10_index"),
    }
