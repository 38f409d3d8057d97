"""Researchers as pages and the API show them: cards, and the details behind one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urlencode

import numpy as np
from django.db.models import Q
from django.urls import reverse

from advisors.finder import Finder, Match, Weights
from advisors.keywords import Keyword, keyword_at
from advisors.models import Member, Pick, Scholar
from advisors.naming import by_researcher, handle_of
from advisors.wanting import want_scholars
from papers.models import Paper
from ranking.people.sparse import entries
from ranking.words import term_name

CARD_INTERESTS, INTERESTS, EVIDENCE = 4, 12, 6


@dataclass
class Card:
    person: int
    handle: str
    name: str
    papers: int
    parts: dict[str, float]
    interests: list[Keyword]
    member: Member | None
    scholar: Scholar | None
    picked: bool

    @property
    def score(self) -> float:
        return sum(self.parts.values())

    @property
    def initials(self) -> str:
        words = self.name.split()
        return "".join(word[0] for word in words[:1] + words[1:][-1:]).upper()

    @property
    def summary(self) -> str:
        papers = f"{self.papers:,} paper{'s' * (self.papers != 1)}"
        topics = ", ".join(keyword.label for keyword in self.interests)
        return f"{papers} on {topics}" if topics else papers

    @property
    def affiliation(self) -> str:
        sources = filter(None, [self.member, self.scholar])
        return next((each.affiliation for each in sources if each.affiliation), "")

    @property
    def photo(self) -> str:
        has_one = self.member and self.member.has_photo  # type: ignore[attr-defined]
        return reverse("advisors:photo", args=[self.member.pk]) if self.member and has_one else ""

    @property
    def impact(self) -> dict[str, int]:
        """Only the figures that are known."""
        fields = ("citations", "h_index", "i10_index")
        figures = {name: getattr(self.scholar, name, None) for name in fields}
        return {name: value for name, value in figures.items() if value is not None}

    @property
    def links(self) -> dict[str, str]:
        scholar = self.scholar or Scholar()
        search = urlencode({"view_op": "search_authors", "mauthors": self.name})
        links = {
            "Home page": self.member.page if self.member else "",
            "OpenAlex": scholar.openalex_id and f"https://openalex.org/{scholar.openalex_id}",
            "ORCID": scholar.orcid and f"https://orcid.org/{scholar.orcid}",
            "Search Google Scholar": f"https://scholar.google.com/citations?{search}",
        }
        return {label: url for label, url in links.items() if url}


class Evidence(NamedTuple):
    paper: Paper
    keyword: str  # the label of the keyword that it speaks for most; "" if it is just recent


class CoAuthor(NamedTuple):
    handle: str
    name: str
    papers: int


class Details(NamedTuple):
    card: Card
    interests: list[tuple[Keyword, bool]]  # and whether each is in the profile
    evidence: list[Evidence]
    co_authors: list[CoAuthor]


def cards_for(finder: Finder, matches: Sequence[Match], picks: Sequence[Pick] = ()) -> list[Card]:
    graph = finder.graph
    bylines = {match.person: graph.bylines(match.person) for match in matches}
    names = {name for each in bylines.values() for name in each}
    # What directories and OpenAlex say comes and goes, and a study must look the same to all.
    asked = set() if finder.frozen else names
    listed = Member.objects.filter(name__in=asked).defer("photo").annotate(has_photo=~Q(photo=b""))
    chosen = finder.directory and finder.directory.pk
    members = by_researcher(
        graph, sorted(listed, key=lambda m: (not m.from_institution, m.directory_id == chosen))
    )
    scholars = by_researcher(graph, Scholar.objects.filter(name__in=asked).order_by("id"))
    picked = by_researcher(graph, (pick for pick in picks if pick.name in names))
    if asked:
        want_scholars(graph, bylines.keys() - scholars.keys())
    return [
        Card(
            person=person,
            handle=handle_of(bylines[person]),
            name=_name(graph.label(person), members.get(person)),
            papers=len(graph.papers(person)),
            parts=parts,
            interests=[keyword_at(graph, c) for c in graph.interests_of(person, CARD_INTERESTS)],
            member=members.get(person),
            scholar=scholars.get(person),
            picked=person in picked,
        )
        for person, parts in matches
    ]


def _name(on_papers: str, member: Member | None) -> str:
    """A directory's spelling, unless it was typed all in one case."""
    listed = member.label if member else ""
    return on_papers if listed in (listed.upper(), listed.lower()) else listed


def details_of(
    finder: Finder, weights: Weights, person: int, picks: Sequence[Pick] = ()
) -> Details:
    graph = finder.graph
    [card] = cards_for(finder, [finder.match(weights, person)], picks)
    partners, shared = entries(graph.co_authors, person)
    co_authors = [
        CoAuthor(handle_of(graph.bylines(other)), graph.label(other), int(count))
        for other, count in zip(partners.tolist(), shared, strict=True)
    ]
    return Details(
        card, _interests(finder, weights, card), _evidence(finder, weights, person), co_authors
    )


def _interests(finder: Finder, weights: Weights, card: Card) -> list[tuple[Keyword, bool]]:
    """Those that the directory lists, the profile's that they come back to, and their strongest."""
    graph = finder.graph
    listed = [Keyword(term_name(k), k) for k in card.member.keyword_list] if card.member else []
    used = graph.terms.by_row[entries(graph.bodies, card.person)[0]].indices
    shared = [k for k in weights if np.count_nonzero(used == graph.terms.column(k.name)) > 1]
    strongest = [keyword_at(graph, column) for column in graph.interests_of(card.person, INTERESTS)]
    by_name = {keyword.name: keyword for keyword in [*listed, *shared, *strongest]}
    own = {keyword.name for keyword in weights}
    return [(keyword, name in own) for name, keyword in by_name.items()]


def _evidence(finder: Finder, weights: Weights, person: int) -> list[Evidence]:
    """The papers that add most to the score or, if none adds anything, the latest."""
    graph, keywords = finder.graph, list(weights)
    rows, credit = entries(graph.bodies, person)
    vectors = graph.terms.by_row[rows].toarray()
    texts = [finder.text(keyword) for keyword in keywords]
    parts = np.array([vectors[:, text.columns] @ text.values for text in texts])
    parts = parts.reshape(len(keywords), len(rows)) * credit * np.c_[list(weights.values())]
    totals = parts.sum(0)
    best = [at for at in np.argsort(-totals)[:EVIDENCE] if totals[at] > totals.max() / 5]
    reasons = {rows[at]: keywords[parts[:, at].argmax()].label for at in best}
    reasons = reasons or dict.fromkeys(graph.papers(person)[:EVIDENCE], "")
    by_key = {int(graph.index.keys[row]): reason for row, reason in reasons.items()}
    return [Evidence(paper, by_key[paper.pk]) for paper in finder.atlas.corpus.papers(by_key)]
