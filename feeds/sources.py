"""The sources of a feed's score, as its sliders show them."""

from typing import NamedTuple

from feeds.rankings import Ranking
from ranking.steering import sliders_of, with_changes


class Slider(NamedTuple):
    source: str
    label: str
    value: int
    colour: int
    hint: str


def slider_panel(ranking: Ranking) -> list[Slider]:
    values = ranking.scorer.sliders | sliders_of(with_changes({}, ranking.feed.pending))
    return [
        Slider(source, source.capitalize(), value, colour, "")
        for colour, (source, value) in enumerate(values.items())
    ]
