"""How a scripted participant answers: a trait of their own, noise, and any planted effect."""

import math
import random

from studies.design.document import Part

TRAIT_SHARE = 0.3  # of the variance; it makes one person's two conditions alike


class Respondent:
    """`effect`, in standard deviations, lifts every answer where both explanations are shown."""

    def __init__(self, seed: str, effect: float) -> None:
        self.draw, self.effect = random.Random(seed), effect
        self.trait = self.draw.gauss(0, math.sqrt(TRAIT_SHARE))

    def leaning(self, condition: Part) -> float:
        both = condition.get("local_explanations") and condition.get("global_explanation")
        noise = self.draw.gauss(0, math.sqrt(1 - TRAIT_SHARE))
        return self.trait + noise + (self.effect if both else 0)

    def on_scale(self, condition: Part, least: int, most: int) -> int:
        value = (least + most) / 2 + self.leaning(condition) * (most - least) / 5
        return min(max(round(value), least), most)

    def is_right(self, condition: Part) -> bool:
        return self.leaning(condition) > -0.25
