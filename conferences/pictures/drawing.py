"""Each source's reason for a score, as the facts that a picture is drawn from."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from conferences.tuning.base import Tuner
from ranking.tuners.text import shared_terms

MOST_BARS = 6


class Drawing(NamedTuple):
    caption: str
    kind: str = ""  # templates/conferences/pictures/KIND.html draws it
    facts: Mapping[str, Any] = {}


def pictures(tuner: Tuner, row: int, drawings: Mapping[str, Drawing]) -> list[dict[str, Any]]:
    """One for each source. A source that has no `drawings` entry tells what it lacks."""
    parts = tuner.blend.parts_at(row)
    return [
        {
            "source": name,
            "label": source.label,
            "slider": tuner.sliders[name],
            "value": float(tuner.blend.parts[name][row]),
            "contribution": parts[name],
            **(drawings.get(name) or Drawing(str(tuner.readings[name].gap)))._asdict(),
        }
        for name, source in tuner.SOURCES.items()
    ]


def bars(caption: str, values: Iterable[tuple[str, float]], digits: int = 3) -> Drawing:
    shown = list(values)
    longest = max((value for _, value in shown), default=0) or 1
    rows = [
        {
            "label": label,
            "value": value,
            "percent": round(100 * value / longest),
        }
        for label, value in shown
    ]
    return Drawing(caption, "bars", {"bars": rows, "digits": digits})


def term_bars(tuner: Tuner, mine: np.ndarray, theirs: np.ndarray, whose: str) -> Drawing:
    terms, labels = shared_terms(mine, theirs), tuner.atlas.index.spaces["terms"].labels
    if not terms:
        return Drawing(f"No term in common with {whose}.")
    caption = f"Terms in common with {whose}. The cosine is {sum(v for _, v in terms):.2f}."
    return bars(caption, [(labels[column], value) for column, value in terms[:MOST_BARS]])
