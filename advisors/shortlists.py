"""The advisors that a reader has picked, each with a note on why."""

from typing import NamedTuple

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from advisors.finder import Finder
from advisors.models import MAX_NOTE_LENGTH, Pick, Profile
from advisors.naming import by_researcher, handle_of, naming, researcher_with
from advisors.profiles import locked, weights_of
from advisors.researchers import cards_for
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
    rows: list[list[object]] = []
    for pick, person, _ in shortlist(finder.graph, profile):
        known: list[object] = [None] * 4
        if person is not None:
            [card] = cards_for(finder, [finder.match(weights_of(profile), person)])
            interests = "; ".join(keyword.label for keyword in card.interests)
            link = next(iter(card.links.values()))
            known = [card.affiliation, round(card.score, 2), interests, link]
        rows.append([pick.label, pick.note, *known, pick.added.date()])
    return HttpResponse(
        write_csv(COLUMNS, rows).encode("utf-8-sig"),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, "shortlist.csv")},
    )
