"""How participants went about the advisor task. Its measures are compared with all the others."""

from collections import Counter, defaultdict
from statistics import fmean
from typing import Any

from advisors.profiles import HIGHEST, LOWEST
from advisors.views.exploring import ROUTES
from studies.advisor_task.activity import ACTIVITIES, STYLES, Task
from studies.advisor_task.step import FindAdvisors, has_profile
from studies.analysis.comparisons import condition_label
from studies.analysis.results import Results, result_section
from studies.models import Event


@result_section("studies/advisor_task/results.html")
def advisor_task(results: Results) -> dict[str, Any] | None:
    design = results.study.design
    if not any(step["kind"] == FindAdvisors.name for step in design.steps.values()):
        return None
    tasks = _tasks(results)
    with_profile = [
        t for key, own in tasks.items() if has_profile(design.conditions[key]) for t in own
    ]
    moves = Counter(
        act.details["weight"]
        for task in with_profile
        for act in task.acts
        if act.action == "keyword_weighed"
    )
    return {
        "styles": [_style(name, with_profile) for name in STYLES],
        "slider_positions": {value: moves[value] for value in range(LOWEST, HIGHEST + 1)},
        "quarters": {condition_label(design, key): _quarters(own) for key, own in tasks.items()},
    }


def _tasks(results: Results) -> dict[str, list[Task]]:
    """Of those who finished, by condition."""
    finished = results.participants.filter(finished__isnull=False)
    steps = {
        (participant.pk, position): step
        for participant in finished.select_related("study").defer("notes", "session")
        for position, step in enumerate(participant.plan)
        if step.kind == FindAdvisors.name and results.topic in ("", step.topic_key)
    }
    logged = Event.objects.filter(participant__in=finished, position__in={at for _, at in steps})
    logs = defaultdict(list)
    columns = ("participant", "position", "time", "action", "details")
    for participant, position, *event in logged.order_by("id").values_list(*columns):
        logs[participant, position].append(tuple(event))
    tasks: dict[str, list[Task]] = defaultdict(list)
    for key, step in steps.items():
        started = next(time for time, action, _ in logs[key] if action == "step_started")
        seconds = next(d["seconds"] for _, action, d in logs[key] if action == "step_finished")
        tasks[step.condition_key].append(Task(started, seconds, logs[key]))
    return dict(sorted(tasks.items()))


def _style(name: str, tasks: list[Task]) -> dict[str, Any]:
    added = [task.added() for task in tasks if task.style() == name]
    shares = [
        100 * fmean(each[route] / sum(each.values()) for each in added) if added else None
        for route in ROUTES
    ]
    return {"name": name, "rule": STYLES[name], "count": len(added), "shares": shares}


def _quarters(tasks: list[Task]) -> dict[str, list[float]]:
    """For each activity that occurred, the mean number of actions in each quarter."""
    total: Counter[tuple[int, str]] = sum((task.quarters() for task in tasks), Counter())
    rows = {name: [total[n, name] / len(tasks) for n in range(4)] for name in ACTIVITIES}
    return {name: row for name, row in rows.items() if any(row)}
