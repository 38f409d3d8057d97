"""How well the tuners foresee what a conference's returning authors did next.

    python -m benchmarks.conferences PROGRAMME HISTORY

Everyone is known by their papers in HISTORY alone: the programme is imported without its
authors. No bookmarks are known, so "popularity" is the number of earlier papers, for a talk the
mean over its authors. People are ranked among the returning authors not yet written with.
"""

import argparse
import io
import tempfile
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy.stats import rankdata

from benchmarks.site import installation, print_table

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
            rows.append(
                [
                    name,
                    len(ranks),
                    f"{np.median(ranks):.1f}",
                    f"{ranks.mean():.1f}",
                    f"{tops.mean():.0%}",
                ]
            )
        print_table([title, "Readers", "Median rank", "Mean rank", "In the top 10"], rows)
        print()


def without_authors(programme: Path, authors: list[Any]) -> Any:
    """The same talks, with the returning authors as attendees who have their earlier papers."""
    from conferences import profiles
    from conferences.invitations import invite
    from conferences.models import Conference
    from conferences.organising import organise
    from conferences.reading.attendee_lists import Invitee
    from conferences.reading.programmes import read_programme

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


def measure(programme: Path, history: Path) -> None:
    from django.core.management import call_command

    from conferences.models import Person
    from conferences.tuning.people import PeopleTuner
    from conferences.tuning.talks import TalkTuner

    call_command("import_papers", str(history), stdout=io.StringIO())
    call_command("import_conference", str(programme), slug="real", stdout=io.StringIO())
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
        strangers = tuner.reach.steps[tuner.directory.graph.nodes] != 1
        strangers[row] = False
        if together[row, strangers].any():
            methods = {"Default sliders": tuner.blend.total}
            methods |= {
                tuner.SOURCES[name].label: tuner.blend.parts[name] for name in PEOPLE_SOURCES
            }
            methods["Popularity"] = earlier[returning]
            people.add(together[row, strangers], {k: v[strangers] for k, v in methods.items()})
    talks.show(f"Own new talk, of {wrote.shape[1]}")
    people.show(f"New co-authors, of at most {len(returning) - 1}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programme", type=Path)
    parser.add_argument("history", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as empty, installation(Path(empty)):
        measure(arguments.programme, arguments.history)
