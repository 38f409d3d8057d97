"""The sources of a feed's score, as its sliders show them."""

from typing import NamedTuple

from feeds.rankings import Ranking
from papers import meaning
from ranking.steering import sliders_of, with_changes


class Slider(NamedTuple):
    source: str
    label: str
    value: int
    colour: int
    hint: str
    available: bool


def slider_panel(ranking: Ranking) -> list[Slider]:
    scorer = ranking.scorer
    values = scorer.sliders | sliders_of(with_changes({}, ranking.feed.pending))
    idle = {
        "meaning": "Starts once this feed's papers are embedded."
        if meaning.is_on()
        else "Not installed on this site.",
        "community": "Starts once three other readers share papers.",
    }
    hints = {source: hint for source, hint in idle.items() if source not in scorer.sources}
    return [
        Slider(
            source,
            source.capitalize(),
            value,
            colour,
            hints.get(source, ""),
            source != "meaning" or meaning.is_on(),
        )
        for colour, (source, value) in enumerate(values.items())
    ]
