"""Admin's front page, arranged by what an admin comes to do."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django import template

register = template.Library()

Entry = dict[str, Any]  # Django's description of an app, or of a model with its addresses


@dataclass(frozen=True)
class Area:
    name: str
    purpose: str
    apps: list[str]
    # The models that admins work with, in order. The apps' other models are listed as records.
    main: list[str]


AREAS = [
    Area(
        "Papers",
        "Choose where papers come from, and correct them.",
        ["papers", "harvests"],
        ["Paper", "Harvest", "Upload"],
    ),
    Area(
        "People",
        "Invite readers, reset a password or end a lock-out.",
        ["accounts", "auth", "axes"],
        ["User", "Invitation", "SignUpPolicy", "AccessAttempt"],
    ),
    Area(
        "Studies",
        "Design a user study, run it and read its results.",
        ["studies", "field_study"],
        ["Study", "Participant", "PresetFeed", "FieldStudy"],
    ),
    Area(
        "Conferences",
        "Import a programme and invite its attendees.",
        ["conferences"],
        ["Conference", "Attendee", "Talk", "Affiliation"],
    ),
    Area(
        "Advisors",
        "List a department’s staff, and correct who is who.",
        ["advisors"],
        ["Directory", "Member", "Identity", "Article"],
    ),
    Area(
        "Feeds and libraries",
        "Look into a reader’s feed, e-mail or import.",
        ["feeds", "digests", "library"],
        ["Feed", "Subscription", "Import"],
    ),
]
# Also takes any app that no area names, so that nothing is out of reach.
UPKEEP = Area(
    "Upkeep",
    "See what runs in the background, and how it went.",
    [],
    ["DBTaskResult", "ScheduledJob"],
)


@register.simple_tag
def admin_areas(app_list: list[Entry]) -> Iterator[tuple[Area, list[Entry], list[Entry]]]:
    """Each area in which the user may see anything, with its main models and its other ones."""
    unplaced = {app["app_label"]: app["models"] for app in app_list}
    for area in [*AREAS, UPKEEP]:
        models = [model for app in area.apps or list(unplaced) for model in unplaced.pop(app, [])]
        main = [model for name in area.main for model in models if model["object_name"] == name]
        if models:
            yield area, main, [model for model in models if model not in main]
