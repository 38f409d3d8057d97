"""Steps that ask questions."""

from collections.abc import Iterator
from typing import Any

from django import forms

from common.forms import Lines
from studies.design.document import Design, Part, Step
from studies.models import Answer
from studies.steps.base import Outcome, Quantity, StepKind, StepSettings, step_kind

MOST_TEXT = 5_000
SLIDER_END = 100


class Choices(forms.TypedChoiceField):
    """A row of radio buttons, with optional words for its two ends."""

    widget = forms.RadioSelect

    def __init__(self, label: str, choices: Any, ends: tuple[str, ...] = (), **more: Any) -> None:
        super().__init__(label=label, choices=choices, **more)
        self.ends = ends


def scale(label: str, points: int, ends: tuple[str, ...] = (), required: bool = True) -> Choices:
    choices = [(point, point) for point in range(1, points + 1)]
    return Choices(label, choices, ends, coerce=int, empty_value=None, required=required)


def form_with(fields: dict[str, forms.Field], data: Any) -> forms.Form:
    form = forms.Form(data, label_suffix="")
    form.fields = fields
    return form


def questions_in(step: Step, design: Design) -> dict[str, Part]:
    """Those of the step's questions that make sense in its condition."""
    local, overall = (step.condition.get(n) for n in ("local_explanations", "global_explanation"))
    met = {"": True, "explanation": local or overall, "local": local, "global": overall}
    listed = {key: design.questions[key] for key in step.settings["questions"]}
    return {key: question for key, question in listed.items() if met[question["asked"]]}


def _range_of(question: Part) -> str:
    highest = question["points"] if question["answer"] == "scale" else SLIDER_END
    return f"1 is “{question['low']}”, {highest} is “{question['high']}”"


@step_kind
class Survey(StepKind):
    name, label = "survey", "Survey"

    class Settings(StepSettings):
        questions = Lines(help_text="One key a line, in the order in which they are asked.")

    @classmethod
    def quantities(cls, step: Step, design: Design) -> list[Quantity]:
        return [
            Quantity(key, f"{question['text']} ({_range_of(question)})", ordinal=True)
            for key, question in questions_in(step, design).items()
            if question["answer"] != "text"
        ]

    def form(self, data: Any = None) -> forms.Form:
        questions = questions_in(self.step, self.design)
        return form_with({key: self._field(each) for key, each in questions.items()}, data)

    def _field(self, question: Part) -> forms.Field:
        label, required = self.filled(question["text"]), not question["optional"]
        ends = question["low"], question["high"]
        if question["answer"] == "scale":
            return scale(label, question["points"], ends, required)
        label += "" if required else " (optional)"
        if question["answer"] == "text":
            widget = forms.Textarea({"rows": 3})
            return forms.CharField(
                label=label, required=required, widget=widget, max_length=MOST_TEXT
            )
        return forms.IntegerField(
            min_value=1,
            max_value=SLIDER_END,
            widget=forms.NumberInput({"type": "range", "data-optional": not required}),
            help_text="From “{}” on the left to “{}” on the right.".format(*ends),
            label=label,
            required=required,
        )

    def outcome(self, answers: dict[str, Any]) -> Outcome:
        given = {key: value for key, value in answers.items() if value not in (None, "")}
        return Outcome(
            [Answer(item=key, value=value) for key, value in given.items()],
            {key: value for key, value in given.items() if isinstance(value, int)},
        )


@step_kind
class OwnTopics(StepKind):
    """The participant fills in each of the design's topics; which comes first is assigned."""

    name, label = "own_topics", "Give topics"

    @classmethod
    def problems(cls, step: Step, design: Design) -> Iterator[str]:
        if not design.topics:
            yield f"asks for topics in “{step.key}”, but the design has none"

    def form(self, data: Any = None) -> forms.Form:
        topics = self.design.topics.items()
        fields: dict[str, forms.Field] = {
            key: forms.CharField(label=topic["label"], max_length=100) for key, topic in topics
        }
        return form_with(fields, data)

    def outcome(self, answers: dict[str, Any]) -> Outcome:
        self.participant.notes["topics"] = answers
        return Outcome([Answer(item=key, value=text) for key, text in answers.items()])
