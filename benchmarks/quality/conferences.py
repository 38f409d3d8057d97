"""How well the tuners foresee what a conference's returning authors did next.

Everyone is known by their papers in HISTORY alone: the programme is imported without its
authors. No bookmarks are known, so "popularity" is the number of earlier papers, for a talk the
mean over its authors. People are ranked among the returning authors not yet written with.
"""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.stats import rankdata

from benchmarks.tools.measuring import print_table
from benchmarks.tools.site import install, whypaper
from conferences import profiles
from conferences.invitations import invite
from conferences.models import Conference, Person
from conferences.organising import organise
from conferences.reading.attendee_lists import Invitee
from conferences.reading.programmes import read_programme
from conferences.tuning.people import PeopleTuner
from conferences.tuning.talks import TalkTuner

PEOPLE_SOURCES = ("publications", "topics", "coauthors", "distance")


class Ranks:
    """Each method's mean, over readers, of where the wanted rows stand. Ties share their places."""

    def __init__(self) -> None:
        self.rows: dict[str, list[tuple[float, float]]] = defaultdict(list)

    def add(self, wanted: np.ndarray, methods: dict[str, np.ndarray]) -> None:
        for name, scores in (methods | {"Random order": np.zeros(len(wanted))}).items():
            first, last = (rankdata(-scores, tie)[wanted] for tie in ("min", "max"))
            in_top_ten = ((11 - first) / (last - first + 1)).clip(0, 1)
            self.rows[name].append(((first + last).mean() / 2, in_top_ten.mean()))

    def show(self, title: str) -> None:
        rows = []
        for name, values in self.rows.items():
            ranks, tops = np.array(values).T
            places = f"{np.median(ranks):.1f}", f"{ranks.mean():.1f}"
            rows.append([name, len(ranks), *places, f"{tops.mean():.0%}"])
        print_table([title, "Readers", "Median rank", "Mean rank", "In the top 10"], rows)


def without_authors(programme: Path, authors: list[Person]) -> Conference:
    """The same talks, with the returning authors as attendees who have their earlier papers."""
    with programme.open("rb") as file:
        slots = [replace(slot, authors=[]) for slot in read_programme(file)[0]]
    organise(blind := Conference(slug="blind", name="blind"), slots)
    invite(
        blind,
        [
            Invitee(each.name, f"{each.pk}@example.org", str(each.affiliation or ""))
            for each in authors
        ],
    )
    blind.attendees.update(listed=True)
    for attendee, author in zip(blind.attendees.order_by("id"), authors, strict=True):
        profiles.claim(attendee, author.earlier_papers, True)
    return blind


def main(programme: Path, history: Path) -> None:
    install()
    whypaper("import_papers", history)
    whypaper("import_conference", programme, "--slug=real")
    everyone = list(Person.objects.order_by("id"))
    returning = [row for row, each in enumerate(everyone) if each.earlier_papers]
    earlier = np.array([len(each.earlier_papers) for each in everyone])
    wrote = np.zeros((len(everyone), everyone[0].conference.talks.count()), bool)
    for row, person in enumerate(everyone):
        wrote[row, list(person.authorships.values_list("talk__number", flat=True))] = True
    talk_popularity = earlier @ wrote / wrote.sum(axis=0).clip(1)
    together = wrote[returning] @ wrote[returning].T

    blind = without_authors(programme, [everyone[row] for row in returning])
    talks, people = Ranks(), Ranks()
    for row, me in enumerate(blind.attendees.order_by("id")):
        scores = TalkTuner(me, {}).readings["publications"].values
        talks.add(wrote[returning[row]], {"My publications": scores, "Popularity": talk_popularity})
        tuner = PeopleTuner(me, {})
        strangers = tuner.reach.steps[tuner.roster.network.nodes] != 1
        strangers[row] = False
        if together[row, strangers].any():
            methods: dict[str, np.ndarray] = {"Default sliders": tuner.blend.total}
            methods |= {
                tuner.SOURCES[name].label: tuner.blend.parts[name] for name in PEOPLE_SOURCES
            }
            methods["Popularity"] = earlier[returning]
            people.add(together[row, strangers], {k: v[strangers] for k, v in methods.items()})
    talks.show(f"Own new talk, of {wrote.shape[1]}")
    people.show(f"New co-authors, of at most {len(returning) - 1}")
