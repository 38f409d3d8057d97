"""A design as the rest of the app reads it. `parts.py` says what each part holds."""

import json
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

Part = dict[str, Any]
SECTIONS = ("conditions", "topics", "questions", "steps", "arms")


@dataclass(frozen=True)
class Step:
    """One step of one participant's plan. Steps outside the rounds have no condition or topic."""

    key: str
    settings: Part
    condition_key: str = ""
    condition: Part = field(default_factory=dict)
    topic_key: str = ""

    @property
    def kind(self) -> str:
        return self.settings["kind"]


@dataclass(frozen=True)
class Design:
    conditions: dict[str, Part]
    topics: dict[str, Part]
    questions: dict[str, Part]
    steps: dict[str, Part]
    arms: dict[str, Part]
    analysis: Part

    def plan(self, arm: str, conditions: tuple[str, ...], topics: tuple[str, ...]) -> list[Step]:
        parts = self.arms[arm]
        rounds = [
            Step(key, self.steps[key], condition, self.conditions[condition], topic)
            for condition, topic in zip(conditions, topics or [""] * len(conditions), strict=True)
            for key in parts["each_condition"]
        ]
        before, after = ([Step(k, self.steps[k]) for k in parts[at]] for at in ("before", "after"))
        return before + rounds + after

    def example_plan(self, arm: str) -> list[Step]:
        """The arm's steps with its conditions in the order that the design lists them."""
        return self.plan(arm, tuple(self.arms[arm]["conditions"]), ())

    @property
    def consent(self) -> Step:
        """Every arm starts with the same one, since nobody has an arm before they consent."""
        return self.example_plan(next(iter(self.arms)))[0]

    def to_json(self) -> str:
        return json.dumps(vars(self))


@lru_cache(maxsize=64)
def parsed(text: str) -> Design:
    """Shared between requests: copy it before changing it."""
    return Design(**json.loads(text))
