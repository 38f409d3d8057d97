import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import ClassVar, NamedTuple

import numpy as np

from conferences.atlas import Atlas, atlas_of
from conferences.models import Attendee
from conferences.roster import Roster, roster_of
from conferences.works import Oeuvre, own_oeuvre
from ranking.blending import Blend
from ranking.folding import fold
from ranking.steering import TOP_SLIDER
from ranking.tuners.profiles import Profiles
from ranking.tuners.scales import scaled

NO_PUBLICATIONS = "You have no publications here yet."
# A session's number goes with the word before it, and with a space after: 1 is not 12.
_SOUGHT = re.compile(r"session \d+ |\S+")


class Source(NamedTuple):
    label: str
    default: int
    about: str


class Gap(NamedTuple):
    """Why a source has nothing to say to this reader, and the page on which to change that."""

    cause: str
    remedy: str = ""
    route: str = ""

    def __str__(self) -> str:
        return f"{self.cause} {self.remedy}." if self.remedy else self.cause


class Reading(NamedTuple):
    """What one source makes of every row."""

    values: np.ndarray
    gap: Gap  # told if no row has a value
    own_rows: Sequence[int] = ()


class Tuner:
    KIND: ClassVar[str]
    SOURCES: ClassVar[dict[str, Source]]

    def __init__(self, me: Attendee, sliders: Mapping[str, int]) -> None:
        self.me = me
        self.sliders = {
            name: sliders.get(name, each.default) for name, each in self.SOURCES.items()
        }
        self.atlas: Atlas = atlas_of(me.conference)

    def read(self) -> dict[str, Reading]:
        raise NotImplementedError

    @cached_property
    def readings(self) -> dict[str, Reading]:
        return self.read()

    @cached_property
    def blend(self) -> Blend:
        parts = {name: scaled(each.values, each.own_rows) for name, each in self.readings.items()}
        weights = {name: value / TOP_SLIDER for name, value in self.sliders.items()}
        return Blend(parts, weights, len(next(iter(parts.values()))))

    @cached_property
    def gaps(self) -> dict[str, Gap]:
        parts = self.blend.parts
        return {name: each.gap for name, each in self.readings.items() if not parts[name].any()}

    @cached_property
    def best(self) -> float:
        return float(self.blend.total.max(initial=0))

    def labelled(self, parts: Mapping[str, float]) -> dict[str, float]:
        return {self.SOURCES[name].label: value for name, value in parts.items()}

    @cached_property
    def roster(self) -> Roster:
        return roster_of(self.me.conference)

    @cached_property
    def own(self) -> Profiles:
        """The reader's profile, from all that they have claimed, whether listed or not."""
        return self.atlas.profile_of(self.oeuvre)

    @cached_property
    def oeuvre(self) -> Oeuvre:
        return own_oeuvre(self.me)

    @cached_property
    def own_terms(self) -> np.ndarray:
        return self.own.terms.toarray()[0]

    def about_publications(self, otherwise: str) -> Gap:
        cause = otherwise if self.oeuvre.works else NO_PUBLICATIONS
        return Gap(cause, "Confirm or upload yours", "you")


def having(texts: Sequence[str], query: str) -> np.ndarray:
    """Which of the folded `texts` hold every word of the query."""
    rows: Sequence[int] = range(len(texts))
    for word in set(_SOUGHT.findall(" ".join([*fold(query).split(), ""]))):
        rows = [row for row in rows if word in texts[row]]
    return np.isin(np.arange(len(texts)), rows)
