"""The sections of the results page. A new one is a function under `@result_section`."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from studies.analysis.comparisons import Comparison, Observations, compare, family_size
from studies.models import Measure, Participant, Study

STATUSES = ("finished", "at work", "dropped out", "withdrawn")


@dataclass
class Results:
    """Of one kind of participant: real and simulated ones are never mixed."""

    study: Study
    kind: str = Participant.Kind.REAL
    topic: str = ""

    @property
    def participants(self) -> QuerySet[Participant]:
        return self.study.participants.filter(kind=self.kind).order_by("id")

    def observations(self, **only: str) -> Observations:
        """Of those who finished."""
        finished = self.participants.filter(finished__isnull=False)
        measures = Measure.objects.filter(participant__in=finished, **only)
        if self.topic:
            measures = measures.filter(topic=self.topic)
        observed: dict[str, dict[str, dict[int, float]]] = defaultdict(lambda: defaultdict(dict))
        rows = measures.order_by("id").values_list("name", "condition", "participant", "value")
        for name, condition, person, value in rows:
            observed[name][condition][person] = value
        return observed

    @cached_property
    def comparisons(self) -> list[Comparison]:
        return compare(self.study.design, self.observations(), corrected=not self.topic)


def kind_to_show(study: Study) -> str:
    """The real participants, unless there are only a rehearsal's."""
    kinds = set(study.participants.values_list("kind", flat=True).distinct())
    real, simulated = Participant.Kind.REAL, Participant.Kind.SIMULATED
    return simulated if simulated in kinds and real not in kinds else real


# Gives the context of its template, or None where it has nothing to say about this study.
Section = Callable[[Results], dict[str, Any] | None]
SECTIONS: dict[str, Section] = {}


def result_section(template: str) -> Callable[[Section], Section]:
    return lambda section: SECTIONS.setdefault(template, section)


def sections(results: Results) -> list[tuple[str, dict[str, Any]]]:
    found = ((template, section(results)) for template, section in SECTIONS.items())
    return [(template, context) for template, context in found if context is not None]


@result_section("admin/studies/results/progress.html")
def progress(results: Results) -> dict[str, Any]:
    statuses: dict[str, Counter[str]] = {arm: Counter() for arm in results.study.design.arms}
    left_at: dict[str, Counter[str]] = defaultdict(Counter)
    for participant in results.participants.defer("notes", "session"):
        statuses[participant.arm][status := participant.status] += 1
        if status == "dropped out":
            left_at[participant.arm][participant.step.key] += 1
    rows = [
        {
            "arm": arm,
            "joined": count.total(),
            "counts": [count[status] for status in STATUSES],
            "lost": (count["dropped out"] + count["withdrawn"]) / max(count.total(), 1) * 100,
            "left_at": ", ".join(f"{step} ({n})" for step, n in left_at[arm].most_common()),
        }
        for arm, count in statuses.items()
    ]
    return {"statuses": STATUSES, "rows": rows, "kind": results.kind}


@result_section("admin/studies/results/measures.html")
def measures(results: Results) -> dict[str, Any] | None:
    design = results.study.design
    if not results.comparisons:
        return None
    return {
        "comparisons": results.comparisons,
        "has_data": any(each.has_data for each in results.comparisons),
        "family_size": family_size(design),
        **design.analysis,
    }
