"""The controlled study's two tasks: finding a feed's false positives, and its false negative."""

from typing import Any

from django import forms

from studies.design.document import Design, Step
from studies.models import Candidate, Pool
from studies.steps.base import Outcome, Quantity, step_kind
from studies.steps.judging import Judging
from studies.steps.surveys import Choices, scale

CONFIDENCE_POINTS = 7


@step_kind
class FalsePositives(Judging):
    name, label = "false_positives", "Find the false positives"
    draws = {Pool.FALSE_POSITIVE: 3, Pool.TRUE_POSITIVE: 3}

    @classmethod
    def quantities(cls, step: Step, design: Design) -> list[Quantity]:
        label = "Confidence, added where the judgement was right and taken off where it was wrong"
        return [Quantity("M1", label), *super().quantities(step, design)]

    def choose(self, pools: dict[str, list[Candidate]]) -> list[Candidate]:
        """One true positive whose explanation covers the topic; more only if the others run out."""
        *others, covering = sorted(pools[Pool.TRUE_POSITIVE], key=lambda each: each.covers_topic)
        return super().choose({**pools, Pool.TRUE_POSITIVE: [covering, *others]})

    def fields_for(self, key: int) -> dict[str, forms.Field]:
        ends = ("Guessing", "Certain")
        return {
            f"relevant-{key}": Choices("Is it relevant?", {"yes": "Yes", "no": "No"}),
            f"confidence-{key}": scale("How sure are you?", CONFIDENCE_POINTS, ends),
        }

    def outcome(self, answers: dict[str, Any]) -> Outcome:
        scores = []
        for key, paper in self.drawn.items():
            verdict, confidence = answers.get(f"relevant-{key}"), answers.get(f"confidence-{key}")
            if verdict and confidence:
                right = (verdict == "yes") == (paper["pool"] == Pool.TRUE_POSITIVE)
                scores.append(confidence if right else -confidence)
        return Outcome(self.answers_in(answers), {"M1": sum(scores)} if scores else {})


@step_kind
class FalseNegatives(Judging):
    name, label = "false_negatives", "Find the false negative"
    draws = {Pool.TRUE_POSITIVE: 2, Pool.FALSE_NEGATIVE: 1}

    @classmethod
    def quantities(cls, step: Step, design: Design) -> list[Quantity]:
        label = "1 if the false negative was ranked last, else 0"
        return [Quantity("M2", label), *super().quantities(step, design)]

    def choose(self, pools: dict[str, list[Candidate]]) -> list[Candidate]:
        """Leaves an explanation that covers the topic for a false-positive task still to come."""
        true = pools[Pool.TRUE_POSITIVE]
        later = self.participant.plan[self.participant.position :]
        if (FalsePositives.name, self.step.topic_key) in [(s.kind, s.topic_key) for s in later]:
            true.remove(next(each for each in true if each.covers_topic))
        return super().choose(pools)

    def fields_for(self, key: int) -> dict[str, forms.Field]:
        places = {1: "First", 2: "Second", 3: "Last"}
        return {f"place-{key}": Choices("The system would put it", places, coerce=int)}

    def form(self, data: Any = None) -> forms.Form:
        form = super().form(data)
        if form.is_valid() and len(set(form.cleaned_data.values())) < len(self.drawn):
            form.add_error(None, "Give each of the three papers a different place.")
        return form

    def outcome(self, answers: dict[str, Any]) -> Outcome:
        places = {answers.get(f"place-{key}"): paper["pool"] for key, paper in self.drawn.items()}
        ranked = places.keys() == {1, 2, 3}
        measures: dict[str, float] = {"M2": places[3] == Pool.FALSE_NEGATIVE} if ranked else {}
        return Outcome(self.answers_in(answers), measures)
