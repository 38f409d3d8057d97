"""A researcher as pages and the API show them."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from django.db.models import Q
from django.urls import reverse

from advisors.finder import Finder, Match
from advisors.keywords import Keyword, keyword_at
from advisors.models import Member, Pick, Scholar
from advisors.naming import by_researcher, handle_of
from advisors.wanting import want_scholars

CARD_INTERESTS = 4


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
