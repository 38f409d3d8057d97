"""Which tests each measure gets, and their correction. The design decides both, never the data."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean, median, stdev
from typing import TYPE_CHECKING, NamedTuple

from studies.design.checks import PlannedMeasure, planned_measures
from studies.design.document import Design

if TYPE_CHECKING:
    from studies.analysis.significance import Test

ByPerson = Mapping[int, float]
Observations = Mapping[str, Mapping[str, ByPerson]]  # by measure, then by condition


class Summary(NamedTuple):
    condition: str
    n: int
    mean: float | None
    sd: float | None
    median: float | None


class Finding(NamedTuple):
    test: Test
    corrected: float | None  # None outside the declared family
    significant: bool


@dataclass
class Comparison:
    name: str
    label: str
    in_family: bool
    summaries: list[Summary]
    findings: list[Finding]

    @property
    def has_data(self) -> bool:
        return any(summary.n for summary in self.summaries)


def compare(design: Design, observed: Observations, corrected: bool = True) -> list[Comparison]:
    """Without `corrected`, as for a part of the data, every measure counts as exploratory."""
    family = design.analysis["family"] if corrected else []
    size, alpha = family_size(design), design.analysis["alpha"]
    comparisons = []
    for name, measure in planned_measures(design).items():
        groups = {key: observed.get(name, {}).get(key, {}) for key in measure.conditions}
        findings = []
        for test in tests_of(design, measure, groups):
            p = min(test.p * size, 1.0) if name in family and test.p is not None else None
            findings.append(Finding(test, p, p is not None and p < alpha))
        summaries = [_summary(condition_label(design, key), groups[key]) for key in groups]
        label = re.sub(r"\{(\w+)\}", _placeholder, measure.quantity.label)
        comparisons.append(Comparison(name, label, name in family, summaries, findings))
    return comparisons


def family_size(design: Design) -> int:
    """Every test planned for the declared measures, whether or not the data allow it."""
    measures = planned_measures(design)
    declared = [measures[name] for name in set(design.analysis["family"])]
    return sum(len(tests_of(design, m, {key: {} for key in m.conditions})) for m in declared)


def tests_of(design: Design, measure: PlannedMeasure, groups: Mapping[str, ByPerson]) -> list[Test]:
    from studies.analysis import significance

    values = {key: list(group.values()) for key, group in groups.items() if key}
    if len(values) < 2:
        return []
    ordinal = measure.quantity.ordinal
    tests = [] if ordinal else significance.anova_with_tukey(values)
    for pair in combinations(values, 2):
        if any({*pair} <= {*arm["conditions"]} for arm in design.arms.values()):
            people = sorted(groups[pair[0]].keys() & groups[pair[1]].keys())
            first, second = ([groups[key][person] for person in people] for key in pair)
            paired = significance.wilcoxon if ordinal else significance.paired_t
            tests.append(paired(pair, first, second))
        elif ordinal:
            tests.append(significance.mann_whitney(pair, values[pair[0]], values[pair[1]]))
    return tests


def condition_label(design: Design, key: str) -> str:
    return design.conditions[key]["label"] if key else "Everyone"


def _placeholder(found: re.Match[str]) -> str:
    """Participants saw their own topic or button here."""
    return f"[the {found[1].replace('_', ' ')}]"


def _summary(label: str, group: ByPerson) -> Summary:
    values = list(group.values())
    if not values:
        return Summary(label, 0, None, None, None)
    spread = stdev(values) if len(values) > 1 else None
    return Summary(label, len(values), fmean(values), spread, median(values))
