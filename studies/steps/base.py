"""What a kind of step provides, and the registry of kinds."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, ClassVar, NamedTuple

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone

from common.presentation import Presentation
from studies.design.document import Design, Step
from studies.design.fields import Prose
from studies.models import Answer, Participant


class Quantity(NamedTuple):
    """A measure that a step takes. Ordinal ones get rank tests; the others, ANOVA."""

    name: str
    label: str
    ordinal: bool = False


@dataclass
class Outcome:
    answers: list[Answer] = field(default_factory=list)
    measures: dict[str, float] = field(default_factory=dict)


class StepSettings(forms.Form):
    title = forms.CharField(max_length=200)
    text = Prose(help_text="May use {topic}, {local_label} and {global_label}.")


class StepKind:
    """One participant's current step. Subclasses say what it shows, allows and measures."""

    name: ClassVar[str]
    label: ClassVar[str]
    template: ClassVar[str] = "studies/steps/page.html"
    Settings: ClassVar[type[forms.Form]] = StepSettings
    needs_condition: ClassVar[bool] = False
    follows: ClassVar[str] = ""  # a kind that must come earlier in the same condition
    timed: ClassVar[bool] = False  # its seconds are a measure

    def __init__(self, participant: Participant) -> None:
        self.participant, self.step = participant, participant.step
        self.settings, self.condition = self.step.settings, self.step.condition
        self.design = participant.study.design

    @classmethod
    def quantities(cls, step: Step, design: Design) -> list[Quantity]:
        label = f"Seconds spent on “{step.settings['title']}”"
        return [Quantity(f"{step.key}-seconds", label)] if cls.timed else []

    @classmethod
    def problems(cls, step: Step, design: Design) -> Iterable[str]:
        """Each continues the sentence "Arm X …"."""
        return ()

    def begin(self) -> dict[str, Any]:
        """Runs once, when the step is first shown. What it returns is logged."""
        return {}

    def routes(self) -> set[str]:
        """The URL names beyond the study's own pages that this step allows."""
        return set()

    def intercept(self, request: HttpRequest, route: str, **arguments: Any) -> HttpResponse | None:
        """Sees each request to one of `routes` first. None lets the route's own view answer."""
        return None

    def form(self, data: Any = None) -> forms.Form:
        return forms.Form(data)

    def context(self, request: HttpRequest, form: forms.Form) -> dict[str, Any]:
        return {}

    def show(self, request: HttpRequest, form: forms.Form) -> HttpResponse:
        context = {"form": form, **self.context(request, form)}
        return render(request, self.template, context, status=400 if form.errors else 200)

    def outcome(self, answers: dict[str, Any]) -> Outcome:
        """`answers` is the form's cleaned data, of which any part is missing if time ran out."""
        return Outcome()

    def presentation(self) -> Presentation:
        condition = self.condition
        local, overall = (
            bool(condition.get(name)) for name in ("local_explanations", "global_explanation")
        )
        gamma = condition.get("gamma")
        return Presentation(
            local_explanations=local,
            global_explanation=overall,
            unified=local and overall and condition["unified"],
            local_label=condition.get("local_label", ""),
            global_label=condition.get("global_label", ""),
            gamma=math.inf if gamma is None else gamma,
            feedback=condition.get("feedback", False),
            full_site=False,
            generation=self.participant.generation,
            banner="studies/banner.html",
        )

    @property
    def url(self) -> str:
        return reverse("studies:step", args=[self.participant.position])

    @property
    def draft_url(self) -> str:
        return reverse("studies:draft", args=[self.participant.position])

    @property
    def draft(self) -> dict[str, str]:
        """The form's answers so far, as they were typed."""
        return self.participant.notes.get("draft", {})

    @property
    def deadline(self) -> datetime | None:
        minutes, started = self.settings.get("minutes"), self.participant.step_started
        return started + timedelta(minutes=minutes) if minutes and started else None

    @property
    def seconds_left(self) -> float | None:
        return (self.deadline - timezone.now()).total_seconds() if self.deadline else None

    @property
    def topic(self) -> str:
        """The participant's own words, if a step asked for them."""
        key = self.step.topic_key
        own = self.participant.notes.get("topics", {}).get(key)
        return own or self.design.topics.get(key, {}).get("label", "your topic")

    @property
    def title(self) -> str:
        return self.filled(self.settings["title"])

    @property
    def text(self) -> str:
        return "\n\n".join(self.filled(text) for text in self.paragraphs() if text)

    def paragraphs(self) -> Iterator[str]:
        yield self.settings["text"]

    def filled(self, text: str) -> str:
        words = {name: self.condition.get(name, "") for name in ("local_label", "global_label")}
        words["topic"] = self.topic
        return re.sub(r"\{(\w+)\}", lambda found: words.get(found[1], found[0]), text)

    @property
    def notes(self) -> dict[str, Any]:
        """What the steps of this condition keep for each other. Saved as a step begins and ends."""
        rounds = self.participant.notes.setdefault("rounds", {})
        return rounds.setdefault(self.step.condition_key, {})


KINDS: dict[str, type[StepKind]] = {}


def step_kind[K: type[StepKind]](kind: K) -> K:
    KINDS[kind.name] = kind
    return kind
