"""What a participant did during one advisor task, read from its part of the log."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

from advisors.views.exploring import ROUTES

SEARCHING, EXPLORING, REMOVING, WEIGHING, READING = ACTIVITIES = (
    "Adding by search",
    "Adding by exploring",
    "Removing",
    "Moving sliders",
    "Reading results",
)
_BY_ACTION = {
    "advisors_searched": SEARCHING,
    "keyword_added": EXPLORING,
    "keyword_described": EXPLORING,
    "keyword_removed": REMOVING,
    "keyword_weighed": WEIGHING,
    "advisor_opened": READING,
    "advisor_link_followed": READING,
    "advisor_picked": READING,
    "advisor_unpicked": READING,
}
STYLES = {
    "Searchers": "more than half of their keywords by search",
    "Neutrals": "a third to a half",
    "Explorers": "less than a third",
}


class Act(NamedTuple):
    second: float
    action: str
    details: dict[str, Any]

    @property
    def activity(self) -> str:
        return SEARCHING if self.details.get("route") == "search" else _BY_ACTION[self.action]


class Task:
    def __init__(
        self, started: datetime, seconds: float, events: Iterable[tuple[datetime, str, Any]]
    ) -> None:
        self.seconds = seconds
        self.acts = [
            Act(min((time - started).total_seconds(), seconds), action, details)
            for time, action, details in events
            if action in _BY_ACTION
        ]

    def count(self, action: str) -> int:
        return sum(act.action == action for act in self.acts)

    def added(self) -> dict[str, int]:
        """Keywords by route. In the plain search, each counts the first time that it is used."""
        routes = Counter(act.details.get("route") for act in self.acts)
        routes["search"] += len({k for act in self.acts for k in act.details.get("keywords", ())})
        return {route: routes[route] for route in ROUTES}

    def style(self) -> str | None:
        added = self.added()
        if not (total := sum(added.values())):
            return None
        by_search = added["search"]
        return list(STYLES)[(2 * by_search <= total) + (3 * by_search < total)]

    def share_of_actions(self) -> float:
        """On searching, which is all that shapes the query or profile, as against reading."""
        return sum(act.activity != READING for act in self.acts) / len(self.acts)

    def share_of_time(self) -> float:
        """An action lasts until the next. The time before the first is spent on searching."""
        ends = [*(act.second for act in self.acts[1:]), self.seconds]
        spans = zip(self.acts, ends, strict=True)
        return 1 - sum(end - a.second for a, end in spans if a.activity == READING) / self.seconds

    def quarters(self) -> Counter[tuple[int, str]]:
        """Actions by quarter of the task's time, from 0, and activity."""
        return Counter((min(int(4 * a.second / self.seconds), 3), a.activity) for a in self.acts)
