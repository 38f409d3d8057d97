"""Talks and people as the lists show them."""

import math
from collections.abc import Collection, Iterable
from typing import Any

from django.urls import reverse

from common.templatetags.components import stacked_bar
from conferences import schedule, ties
from conferences.models import Attendee, Conference, Talk
from conferences.roster import roster_of
from conferences.tuning.base import Tuner
from papers.text import name_list


def talk_row(talk: Talk, conference: Conference, bookmarked: Collection[int]) -> dict[str, Any]:
    day, time = schedule.day_label(talk, conference), schedule.time_label(talk, conference)
    return {
        "id": str(talk.pk),
        "talk": talk,
        "authors": name_list(talk.author_names),
        "day": day,
        "time": time,
        "place": talk.venue,
        "slot": " · ".join(filter(None, [f"{day} {time}".strip(), talk.venue])),
        "bookmarked": talk.pk in bookmarked,
    }


def sliders(tuner: Tuner) -> list[dict[str, Any]]:
    def address(route: str) -> str:
        if route == "feeds":
            return "/feeds/"
        return route and reverse(f"conferences:{route}", args=[tuner.me.conference.slug])

    return [
        {
            "name": name,
            "source": source,
            "value": tuner.sliders[name],
            "gap": (gap := tuner.gaps.get(name)),
            "address": address(gap.route) if gap else "",
        }
        for name, source in tuner.SOURCES.items()
    ]


def scored(tuner: Tuner, parts: dict[str, float]) -> dict[str, Any]:
    bar = stacked_bar(tuner.labelled(parts), tuner.best)
    return {"score": f"{sum(hundredths(parts.values())) / 100:.2f}", "bar": bar}


def explained(pictures: list[dict[str, Any]]) -> dict[str, Any]:
    """The pictures, with contributions that add up to the score as both are printed."""
    shares = hundredths(each["contribution"] for each in pictures)
    return {
        "pictures": [
            each | {"contribution": share / 100}
            for each, share in zip(pictures, shares, strict=True)
        ],
        "score": f"{sum(shares) / 100:.2f}",
    }


def hundredths(parts: Iterable[float]) -> list[int]:
    """Rounds by largest remainder, so that the rounded parts make the rounded sum."""
    exact = [100 * part for part in parts]
    rounded = [math.floor(each) for each in exact]
    by_remainder = sorted(range(len(exact)), key=lambda at: rounded[at] - exact[at])
    for at in by_remainder[: round(sum(exact)) - sum(rounded)]:
        rounded[at] += 1
    return rounded


def people_rows(me: Attendee, person_ids: Iterable[int]) -> list[dict[str, Any]]:
    """Those who are visible, without scores."""
    states, followed = ties.connection_states(me), ties.followed_ids(me)
    return [
        {"id": e.id, "entry": e, "connection": states.get(e.id, ""), "followed": e.id in followed}
        for e in roster_of(me.conference).entries_of(person_ids)
    ]
