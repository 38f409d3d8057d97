"""The advisors that a reader has picked, each with a note on why."""

from typing import NamedTuple

from django.http import HttpResponse

from advisors.cards import Card, cards_for
from advisors.finder import Finder
from advisors.models import MAX_NOTE_LENGTH, Pick, Profile
from advisors.naming import by_researcher, handle_of, naming, researcher_with
from advisors.profiles import locked, weights_of
from common.downloads import csv_download
from common.errors import Refusal
from common.spreadsheets import write_csv
from ranking.people.graph import Graph

MOST_PICKS = 100
COLUMNS = ("name", "note", "affiliation", "score", "interests", "link", "added")


class Listed(NamedTuple):
    pick: Pick
    person: int | None  # None once they are no longer in the graph
    handle: str


def shortlist(graph: Graph, profile: Profile) -> list[Listed]:
    found = ((pick, researcher_with(graph, pick.bylines)) for pick in profile.picks.all())
    return [
        Listed(pick, person, "" if person is None else handle_of(graph.bylines(person)))
        for pick, person in found
    ]


def add_pick(graph: Graph, profile: Profile, person: int, most: int = MOST_PICKS) -> Pick:
    with locked(profile):
        picks = list(profile.picks.all())
        if pick := by_researcher(graph, picks).get(person):
            return pick
        if len(picks) >= most:
            raise Refusal(f"The shortlist can hold {most} advisors. Remove one first.")
        return profile.picks.create(**naming(graph, person))


def write_note(pick: Pick, note: str) -> None:
    note = note.replace("\0", "").replace("\r\n", "\n")
    if len(note) > MAX_NOTE_LENGTH:
        raise Refusal(f"A note can have at most {MAX_NOTE_LENGTH:,} characters.")
    pick.note = note
    Pick.objects.filter(pk=pick.pk).update(note=note)


def download(finder: Finder, profile: Profile) -> HttpResponse:
    listed, weights = shortlist(finder.graph, profile), weights_of(profile)
    matches = [finder.match(weights, each.person) for each in listed if each.person is not None]
    cards: dict[int | None, Card] = {card.person: card for card in cards_for(finder, matches)}
    rows = [
        [pick.label, pick.note, *_particulars(cards.get(person)), pick.added.date()]
        for pick, person, _ in listed
    ]
    return csv_download(write_csv(COLUMNS, rows), "shortlist.csv")


def _particulars(card: Card | None) -> list[object]:
    if not card:
        return [None] * 4
    interests = "; ".join(keyword.label for keyword in card.interests)
    return [card.affiliation, round(card.score, 2), interests, next(iter(card.links.values()))]
