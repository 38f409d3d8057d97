"""From the way someone names a paper to the paper."""

import re
from collections import defaultdict
from collections.abc import Iterable

from django.utils.text import Truncator

from accounts.models import User
from common.errors import Refusal
from papers import rows
from papers.identifiers import parse_arxiv_id, parse_doi
from papers.models import Paper
from papers.text import one_line

Reference = str | int
Key = tuple[str, str | int]  # a column and its value

_OWN_ID = re.compile(r"(?:https?://[^/\s]+(?:/api/v1)?/papers/)?([0-9]{1,18})/?")
_OPENALEX_ID = re.compile(r"(?:https?://openalex\.org/(?:works/)?)?(W[0-9]{4,18})", re.IGNORECASE)


def parse_reference(reference: Reference) -> Key | None:
    text = str(reference).strip()
    if not text.isprintable():
        return None
    if own := _OWN_ID.fullmatch(text):
        return "id", int(own[1])
    if arxiv := parse_arxiv_id(text):
        return "arxiv_id", arxiv[0]
    if openalex := _OPENALEX_ID.fullmatch(text):
        return "openalex_id", openalex[1].upper()
    return ("doi", doi) if (doi := parse_doi(text)) else None


def known_papers(references: Iterable[Reference], user: User | None) -> list[Paper | None]:
    """For each reference the paper, or None if this user can see no such paper."""
    keys = [parse_reference(reference) for reference in references]
    wanted = defaultdict(set)
    for column, value in filter(None, keys):
        wanted[column].add(value)
    visible = (None, user.pk if user else None)
    found: dict[Key | None, Paper] = {}
    for column, values in wanted.items():
        papers = [paper for paper in rows.papers_with(column, values) if paper.owner_id in visible]
        for paper in sorted(papers, key=lambda paper: (bool(paper.owner_id), paper.id)):
            found.setdefault((column, getattr(paper, column)), paper)
    return [found.get(key) for key in keys]


def find_papers(references: Iterable[Reference], user: User | None) -> list[Paper]:
    """One paper for each reference, in order. Refuses, naming those that are not known."""
    given = list(references)
    papers = known_papers(given, user)
    if unknown := [each for each, paper in zip(given, papers, strict=True) if paper is None]:
        names = ", ".join(f"“{Truncator(one_line(str(each))).chars(200)}”" for each in unknown[:5])
        more = f" and {len(unknown) - 5:,} more" if len(unknown) > 5 else ""
        raise Refusal(
            f"No paper here is known as {names}{more}. "
            "Name a paper by its id, arXiv id, DOI or URL."
        )
    return [paper for paper in papers if paper]


def find_paper(reference: Reference, user: User | None) -> Paper:
    return find_papers([reference], user)[0]
