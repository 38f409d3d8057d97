"""Whether a design's parts fit together, and what it will measure."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from studies.design.document import Design
from studies.steps import KINDS
from studies.steps.base import Quantity

MOST_CONDITIONS, MOST_TOPICS = 4, 6  # every order of each is a cell to fill


@dataclass
class PlannedMeasure:
    quantity: Quantity
    conditions: list[str]  # those in which it is taken; "" stands for outside the conditions


def planned_measures(design: Design) -> dict[str, PlannedMeasure]:
    planned: dict[str, PlannedMeasure] = {}
    for arm in design.arms:
        for step in design.example_plan(arm):
            for quantity in KINDS[step.kind].quantities(step, design):
                measure = planned.setdefault(quantity.name, PlannedMeasure(quantity, []))
                if step.condition_key not in measure.conditions:
                    measure.conditions.append(step.condition_key)
    times_last = sorted(planned, key=lambda name: name.endswith("-seconds"))
    return {name: planned[name] for name in times_last}


def design_problems(design: Design) -> list[str]:
    """Each in a sentence that says what to change. A design without any can be walked."""
    if problems := list(unknown_names(design)):
        return problems
    if not design.arms:
        return ["The design has no arm. Add one."]
    for arm in design.arms:
        problems += (f"Arm “{arm}” {problem}." for problem in _arm_problems(design, arm))
    if len({tuple(arm["before"][:1]) for arm in design.arms.values()}) > 1:
        problems.append("All arms must start with the same consent step.")
    if len(design.topics) > MOST_TOPICS:
        problems.append(f"A design can have at most {MOST_TOPICS} topics.")
    measures = planned_measures(design)
    problems += (
        f"The family names “{name}”, which no step measures."
        for name in design.analysis["family"]
        if name not in measures
    )
    return list(dict.fromkeys(problems))


def unknown_names(design: Design) -> Iterator[str]:
    for key, arm in design.arms.items():
        for name in arm["conditions"]:
            if name not in design.conditions:
                yield f"Arm “{key}” names the condition “{name}”, which the design lacks."
        for name in arm["before"] + arm["each_condition"] + arm["after"]:
            if name not in design.steps:
                yield f"Arm “{key}” names the step “{name}”, which the design lacks."
    for key, step in design.steps.items():
        for name in step.get("questions", ()):
            if name not in design.questions:
                yield f"Step “{key}” names the question “{name}”, which the design lacks."


def _arm_problems(design: Design, arm: str) -> Iterator[str]:
    conditions, plan = design.arms[arm]["conditions"], design.example_plan(arm)
    kinds = [step.kind for step in plan]
    if not 0 < len(set(conditions)) == len(conditions) <= MOST_CONDITIONS:
        yield f"needs 1 to {MOST_CONDITIONS} conditions, each listed once"
    if 0 < len(design.topics) < len(conditions):
        yield "has more conditions than the design has topics"
    if kinds[:1] != ["consent"] or kinds.count("consent") > 1 or plan[0].condition_key:
        yield "must have one consent step, first among its steps before"
    if kinds[-1:] != ["debrief"] or kinds.count("debrief") > 1 or plan[-1].condition_key:
        yield "must have one debrief step, last among its steps after"
    taken: Counter[tuple[str, str]] = Counter()
    for position, step in enumerate(plan):
        kind = KINDS[step.kind]
        if kind.needs_condition and not step.condition_key:
            yield f"must have the step “{step.key}” among its steps in each condition"
        earlier = [each for each in plan[:position] if each.condition_key == step.condition_key]
        if kind.follows and kind.follows not in [each.kind for each in earlier]:
            yield f"needs a “{KINDS[kind.follows].label}” step before “{step.key}”"
        yield from kind.problems(step, design)
        taken.update((step.condition_key, each.name) for each in kind.quantities(step, design))
    yield from (f"measures {name} twice" for (_, name), count in taken.items() if count > 1)
