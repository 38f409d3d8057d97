"""The tables of the original field study: users, those who tuned, and moves by slider."""

from typing import NamedTuple

from django.db.models import Count, QuerySet

from common.spreadsheets import write_csv
from conferences.tuning.people import PeopleTuner
from conferences.tuning.talks import TalkTuner
from studies.field_study.models import FieldEvent, FieldStudy

TUNERS = {"Paper Tuner": TalkTuner, "Relevance Tuner": PeopleTuner}
LOG_COLUMNS = ("time", "tuner", "action", "target", "value")


class Use(NamedTuple):
    label: str
    times: int
    people: int


class Usage(NamedTuple):
    name: str
    users: int  # who did anything with this tuner
    tuners: int  # who moved a slider
    moves: int
    sliders: list[Use]
    clicks: list[Use]

    @property
    def moves_a_tuner(self) -> float:
        return self.moves / self.tuners if self.tuners else 0


def report(study: FieldStudy) -> list[Usage]:
    usages = []
    for name, tuner in TUNERS.items():
        events = FieldEvent.objects.filter(consent__study=study, tuner=tuner.KIND)
        moves = events.filter(action="slider")
        moved = _by_target(moves)
        sliders = [Use(each.label, *moved.get(key, (0, 0))) for key, each in tuner.SOURCES.items()]
        clicked = _by_target(events.filter(action="click"))
        clicks = [Use(target.capitalize(), *counts) for target, counts in clicked.items()]
        usages.append(Usage(name, _people(events), _people(moves), moves.count(), sliders, clicks))
    return usages


def log_table(study: FieldStudy) -> str:
    events = FieldEvent.objects.filter(consent__study=study).order_by("id")
    rows = events.values_list("consent__pseudonym", *LOG_COLUMNS)
    return write_csv(["participant", *LOG_COLUMNS], rows)


def _people(events: QuerySet[FieldEvent]) -> int:
    return events.values("consent").distinct().count()


def _by_target(events: QuerySet[FieldEvent]) -> dict[str, tuple[int, int]]:
    rows = events.values("target").annotate(
        times=Count("*"), people=Count("consent", distinct=True)
    )
    return {
        row["target"]: (row["times"], row["people"]) for row in rows.order_by("-times", "target")
    }
