"""The handles by which a reader overrides what a feed has learned."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

RATING, MUTE, SLIDER = "rating", "mute", "slider"
TOP_RATING = TOP_SLIDER = 10  # ratings are held as whole tenths


class Handle(NamedTuple):
    """A feature's rating or mute (the two kinds of annotation), or a whole source's slider."""

    kind: str
    source: str
    name: str = ""

    @property
    def is_annotation(self) -> bool:
        return self.kind != SLIDER


Steering = dict[Handle, int]
Changes = dict[Handle, int | None]  # None lets go of the handle


def tenths(weight: float) -> int:
    """The rating that a weight shows as. However small, a positive weight shows at least 0.1."""
    return min(max(round(weight * TOP_RATING), 1), TOP_RATING) if weight > 0 else 0


def with_changes(steering: Steering, changes: Mapping[Handle, int | None]) -> Steering:
    merged = {**steering, **changes}
    return {handle: value for handle, value in merged.items() if value is not None}


def changes_between(before: Steering, after: Steering) -> Changes:
    handles = sorted(before.keys() | after.keys())
    return {h: after.get(h) for h in handles if before.get(h) != after.get(h)}


def sliders_of(steering: Steering) -> dict[str, int]:
    return {handle.source: value for handle, value in steering.items() if handle.kind == SLIDER}


def slider_handles(sliders: Mapping[str, int]) -> Steering:
    return {Handle(SLIDER, source): value for source, value in sliders.items()}


def to_json(handles: Mapping[Handle, int | None]) -> list[list[Any]]:
    return [[*handle, value] for handle, value in sorted(handles.items())]


def from_json(rows: Iterable[list[Any]]) -> dict[Handle, Any]:
    return {Handle(kind, source, name): value for kind, source, name, value in rows}
