"""When two records are one paper. docs/corpus.md gives the rules in words."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import Any

from papers import rows
from papers.fingerprints import is_generic, plain_words, short_name
from papers.models import Paper

KEYS = ("arxiv_id", "doi", "openalex_id", "title_key")
DISTINCTIVE_TITLE_WORDS = 3


class Evidence(IntEnum):
    NONE = 0
    TITLE_ALONE = 1
    TITLE_AND_AUTHOR = 2
    OTHER_ID = 3
    ARXIV_ID = 4


def evidence(one: Paper, other: Paper) -> Evidence:
    if one.arxiv_id and other.arxiv_id:
        return Evidence.ARXIV_ID if one.arxiv_id == other.arxiv_id else Evidence.NONE
    if (one.doi and one.doi == other.doi) or (
        one.openalex_id and one.openalex_id == other.openalex_id
    ):
        return Evidence.OTHER_ID
    if (one.doi and other.doi) or not one.title_key or one.title_key != other.title_key:
        return Evidence.NONE
    words = plain_words(one.title)
    if is_generic(words):  # such a title's key covers the rest of the record
        return Evidence.TITLE_AND_AUTHOR
    distinctive = len(words) >= DISTINCTIVE_TITLE_WORDS
    if not distinctive and _years_apart(one, other) > 1:
        return Evidence.NONE
    if bool(one.authors) != bool(other.authors):
        # A reader who pastes a short title means the paper of that name.
        pasted = (other if one.authors else one).owner_id
        return Evidence.TITLE_ALONE if distinctive or pasted else Evidence.NONE
    if not one.authors or _same_person(one.authors[0], other.authors[0]):
        return Evidence.TITLE_AND_AUTHOR
    return Evidence.NONE


def _years_apart(one: Paper, other: Paper) -> int:
    return (
        abs(one.published.year - other.published.year) if one.published and other.published else 0
    )


def _same_person(one: str, other: str) -> bool:
    (initial, family), (other_initial, other_family) = short_name(one), short_name(other)
    if family == other_family:
        return initial == other_initial or not (initial and other_initial)
    return sorted(plain_words(one)) == sorted(plain_words(other))  # "Wei Zhang", "Zhang Wei"


def stored_candidates(papers: Sequence[Paper]) -> list[Paper]:
    """Every stored paper that shares a key with one of these, oldest first."""
    found: dict[int, Paper] = {}
    for key in KEYS:
        values = {value for paper in papers if (value := getattr(paper, key))}
        found |= {paper.id: paper for paper in rows.papers_with(key, values)}
    return [found[key] for key in sorted(found)]


class Pool:
    """Papers by their keys. Unsaved papers have no hash, so they are told apart by `id()`."""

    def __init__(self, papers: Iterable[Paper]) -> None:
        self._by_key: defaultdict[tuple[str, Any], dict[int, Paper]] = defaultdict(dict)
        self._gone: set[int] = set()
        for paper in papers:
            self.add(paper)

    def add(self, paper: Paper) -> None:
        """Also to be called when a paper has gained a key."""
        for key in KEYS:
            if value := getattr(paper, key):
                self._by_key[key, value][id(paper)] = paper

    def remove(self, paper: Paper) -> None:
        self._gone.add(id(paper))

    def matches(self, paper: Paper) -> list[Paper]:
        """The papers that are this one, surest first."""
        candidates: dict[int, Paper] = {}
        for key in KEYS:
            candidates.update(self._by_key.get((key, getattr(paper, key)), ()))
        judged = [
            (strength, candidate)
            for identity, candidate in candidates.items()
            if identity not in self._gone and (strength := evidence(paper, candidate))
        ]
        judged.sort(key=lambda pair: -pair[0])
        if sure := [each for strength, each in judged if strength > Evidence.TITLE_ALONE]:
            return sure
        # A title alone is enough only if it points to one work.
        return [judged[0][1]] if len({each.work for _, each in judged}) == 1 else []
