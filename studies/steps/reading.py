"""Steps that are only read: consent, tutorial and debrief."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from django import forms
from django.http import HttpRequest

from explanations.standings import Standing
from studies.design.fields import Prose
from studies.steps.base import StepKind, StepSettings, step_kind

# The tutorial's made-up example, in tenths. Its topic is far from any that a study would use.
EXAMPLE_FEED = {"honey bee": 10, "pollination": 7, "hive": 6, "foraging": 4, "pesticide": 2}
EXAMPLE_PAPER = ("honey bee", "foraging")


@step_kind
class Consent(StepKind):
    """Shown by views/joining.py, since there is no participant until it is given."""

    name, label = "consent", "Consent"


@step_kind
class Tutorial(StepKind):
    name, label, template = "tutorial", "Tutorial", "studies/steps/tutorial.html"

    class Settings(StepSettings):
        local_text = Prose(help_text="Added where there are local explanations.")
        global_text = Prose(help_text="Added where there is a global explanation.")
        unified_text = Prose(help_text="Added where the two are unified.")
        closing_text = Prose(help_text="Added last, in every condition.")

    def paragraphs(self) -> Iterator[str]:
        shows = self.presentation()
        yield self.settings["text"]
        yield self.settings["local_text"] if shows.local_explanations else ""
        yield self.settings["global_text"] if shows.global_explanation else ""
        yield self.settings["unified_text"] if shows.unified else ""
        yield self.settings["closing_text"]

    def context(self, request: HttpRequest, form: forms.Form) -> dict[str, Any]:
        terms = [
            Standing("terms", name, name, rating, rating, None, False, False, False, False)
            for name, rating in EXAMPLE_FEED.items()
        ]
        return {"feed_terms": terms, "paper_terms": [t for t in terms if t.name in EXAMPLE_PAPER]}


@step_kind
class Debrief(StepKind):
    """Reaching it finishes the study."""

    name, label, template = "debrief", "Debrief", "studies/steps/debrief.html"

    def context(self, request: HttpRequest, form: forms.Form) -> dict[str, Any]:
        participant = self.participant
        code = "PREVIEW" if participant.is_preview else participant.completion_code
        address = participant.study.return_url.replace("{code}", quote(code, safe=""))
        address = address.replace("{panel_id}", quote(participant.panel_id, safe=""))
        return {"code": code, "return_url": address}
