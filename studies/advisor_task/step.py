"""Choosing advisors in one field, with the open profile or with the plain search."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django import forms
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from advisors.finder import Finder
from advisors.models import Pick
from advisors.naming import handle_of
from advisors.presentation import AdvisorSetup
from advisors.views.exploring import draw_page
from common.forms import Lines
from common.presentation import Presentation
from studies.advisor_task.activity import Task
from studies.advisor_task.pins import checked_pin, pin_graph, pin_of
from studies.design.document import Design, Part, Step
from studies.design.fields import time_limit, whole
from studies.models import Answer, Study
from studies.steps.base import Outcome, Quantity, StepKind, StepSettings, step_kind
from studies.steps.reading import Tutorial

SHARED_ROUTES = ("details", "followed", "photo", "pick", "note", "unpick")
PROFILE_ROUTES = ("suggest", "about", "add", "weigh", "remove")
SHARED_MEASURES = {
    "added-search": "Keywords added by search",
    "added": "Keywords added by any route",
    "details": "Clicks on details",
    "links": "Clicks on outside links",
    "searching-actions": "Share of actions on searching, as against reading",
    "searching-time": "Share of time on searching, as against reading",
}
PROFILE_MEASURES = {
    "added-recommended": "Keywords added from the recommended ones",
    "added-details": "Keywords added from an advisor's details",
    "removed": "Keywords removed",
    "sliders": "Slider moves",
}
PLAIN_MEASURES = {"queries": "Queries"}


def has_profile(condition: Part) -> bool:
    """The open profile is the global explanation of a list of advisors."""
    return bool(condition.get("global_explanation"))


def _measures(condition: Part) -> dict[str, str]:
    return SHARED_MEASURES | (PROFILE_MEASURES if has_profile(condition) else PLAIN_MEASURES)


def _fields(settings: Part) -> dict[str, tuple[str, ...]]:
    lines = (line.partition("=") for line in settings["categories"])
    return {topic.strip(): tuple(names.replace(",", " ").split()) for topic, _, names in lines}


class ShortlistForm(forms.Form):
    def __init__(self, data: Any, picks: list[Pick], wanted: int) -> None:
        super().__init__(data)
        self.picks, self.wanted = picks, wanted

    def clean(self) -> None:
        if len(self.picks) != self.wanted:
            raise forms.ValidationError(
                f"Shortlist {self.wanted} advisors; you have {len(self.picks)}."
            )
        if silent := [pick.label for pick in self.picks if not pick.note.strip()]:
            raise forms.ValidationError(f"In the shortlist, say why you chose {', '.join(silent)}.")


def thin_fields(study: Study) -> list[str]:
    """The fields that have fewer researchers than participants must choose."""
    return [
        f"The field of “{topic}” has {size} researchers here, and the task needs {step['count']}."
        for step in study.design.steps.values()
        if step["kind"] == FindAdvisors.name
        for topic in study.design.topics or [""]
        if (size := Finder(None, study.generation, _fields(step).get(topic, ())).size)
        < step["count"]
    ]


@receiver(post_save, sender=Study)
def pin_on_opening(instance: Study, raw: bool, **_: Any) -> None:
    if raw or not pin_of(instance):
        return
    if any(step["kind"] == FindAdvisors.name for step in instance.design.steps.values()):
        pin_graph(instance)


@step_kind
class AdvisorTutorial(Tutorial):
    """Without the example of a feed."""

    name, label, template = "advisor_tutorial", "Tutorial on advisors", StepKind.template


@step_kind
class FindAdvisors(StepKind):
    name, label, needs_condition, timed = "find_advisors", "Find advisors", True, True

    class Settings(StepSettings):
        count = whole(5, 1, 20)
        categories = Lines(
            help_text="Each topic's field, one a line: “topic-key = cs.AR cs.DC”. A condition with "
            "a global explanation gets the open profile, and any other the plain search."
        )
        minutes = time_limit()

    @classmethod
    def quantities(cls, step: Step, design: Design) -> list[Quantity]:
        own = _measures(step.condition).items()
        measures = [Quantity(f"{step.key}-{name}", label) for name, label in own]
        return measures + super().quantities(step, design)

    @classmethod
    def problems(cls, step: Step, design: Design) -> Iterator[str]:
        for topic in _fields(step.settings).keys() - design.topics.keys():
            yield f"gives categories in “{step.key}” for “{topic}”, which is no topic"

    def routes(self) -> set[str]:
        own = PROFILE_ROUTES if has_profile(self.condition) else ("search",)
        return {f"advisors:{name}" for name in (*SHARED_ROUTES, *own)}

    def presentation(self) -> Presentation:
        return replace(super().presentation(), banner="studies/advisor_task/banner.html")

    @property
    def setup(self) -> AdvisorSetup:
        return AdvisorSetup(
            scope=f"study {self.participant.pk}, step {self.participant.position}",
            plain=not has_profile(self.condition),
            categories=_fields(self.settings).get(self.step.topic_key, ()),
            pin=checked_pin(self.participant.study),
            most_picks=self.settings["count"],
        )

    @property
    def picks(self) -> list[Pick]:
        owner = self.participant.user
        return list(Pick.objects.filter(profile__owner=owner, profile__scope=self.setup.scope))

    def intercept(self, request: Any, route: str, **arguments: Any) -> None:
        request.advisor_setup = self.setup

    def form(self, data: Any = None) -> forms.Form:
        return ShortlistForm(data, self.picks, self.settings["count"])

    def show(self, request: HttpRequest, form: forms.Form) -> HttpResponse:
        self.intercept(request, "")
        self.errors = form.non_field_errors()  # for the banner
        response = draw_page(request)
        response.status_code = 400 if self.errors else 200
        return response

    def outcome(self, answers: dict[str, Any]) -> Outcome:
        participant, now = self.participant, timezone.now()
        assert participant.step_started
        seconds = (min(now, self.deadline or now) - participant.step_started).total_seconds()
        events = participant.events.filter(position=participant.position).order_by("id")
        task = Task(
            participant.step_started, seconds, events.values_list("time", "action", "details")
        )
        added = task.added()
        values: dict[str, float] = {
            **{f"added-{route}": count for route, count in added.items()},
            "added": sum(added.values()),
            "queries": task.count("advisors_searched"),
            "removed": task.count("keyword_removed"),
            "sliders": task.count("keyword_weighed"),
            "details": task.count("advisor_opened"),
            "links": task.count("advisor_link_followed"),
        }
        if task.acts:
            values["searching-actions"] = task.share_of_actions()
            values["searching-time"] = task.share_of_time()
        given = [
            Answer(item=f"{item}-{number}", value=value)
            for number, pick in enumerate(self.picks, 1)
            for item, value in (("advisor", handle_of(pick.bylines)), ("reason", pick.note))
        ]
        taken = values.keys() & _measures(self.condition).keys()
        return Outcome(given, {f"{self.step.key}-{name}": values[name] for name in sorted(taken)})
