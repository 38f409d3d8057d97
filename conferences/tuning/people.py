"""Relevance Tuner: the authors and listed attendees, for one reader."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np
from django.db.models import Count

from conferences import ties
from conferences.models import Attendee
from conferences.roster import Entry
from conferences.tuning.base import Gap, Reading, Source, Tuner, having
from ranking.tuners.coauthors import Reach
from ranking.tuners.distance import haversine, preference

TEXT_COLUMNS = ("name", "affiliation", "position", "country")
_CLOSEST_FIRST = (ties.CONNECTED, ties.ASKS_YOU, ties.ASKED)


class RankedPerson(NamedTuple):
    entry: Entry
    score: float
    parts: dict[str, float]
    kilometres: float | None
    connection: str
    followed: bool


class PeopleTuner(Tuner):
    KIND = "people"
    SOURCES = {
        "publications": Source("Publications", 5, "They use the terms that you use"),
        "topics": Source("Topics", 5, "They work on the same mixture of topics"),
        "coauthors": Source("Co-authors", 5, "A short path, and many in common"),
        "interests": Source("Shared interests", 5, "Bookmarks and connections in common"),
        "distance": Source("Distance", 2, "How far their affiliation is from yours"),
    }
    COLUMNS = ("score", *TEXT_COLUMNS, "kilometres", "connection", *SOURCES)

    def __init__(self, me: Attendee, sliders: Mapping[str, int], far: bool = False) -> None:
        super().__init__(me, sliders)
        self.far = far
        self.atlas = self.roster.atlas
        self.own_rows = self.roster.rows([me.person_id, me.writes_as_id or 0])
        self.followed, self.states = ties.followed_ids(me), ties.connection_states(me)

    def read(self) -> dict[str, Reading]:
        crowd = self.roster.crowd
        is_placed = self.me.home and self.me.home.latitude is not None
        readings = {
            "publications": Reading(
                crowd.cosines(self.own_terms, self.atlas.lens),
                self.about_publications("Nobody here shares a telling term with you."),
            ),
            "topics": Reading(
                crowd.topic_overlaps(self.own.shares[0]),
                self.about_publications("Nobody here shares a topic with you."),
            ),
            "coauthors": Reading(
                self.reach.closeness[self.roster.network.nodes],
                self.about_publications("No path of co-authors leads to anyone here."),
            ),
            "interests": Reading(
                self._shared_counts(),
                Gap(
                    "No listed attendee shares a bookmark or connection with you.",
                    "Bookmark talks",
                    "talks",
                ),
            ),
            "distance": Reading(
                preference(self.kilometres, self.far),
                Gap("Nobody else's place is known.", "Organisers can add places")
                if is_placed
                else Gap("Your place is not known.", "Give your town", "you"),
            ),
        }
        for reading in readings.values():
            reading.values[self.own_rows] = 0
        return readings

    @cached_property
    def reach(self) -> Reach:
        return self.roster.network.reach(int(self.own.names[0]), self.own.coauthors.indices)

    @cached_property
    def kilometres(self) -> np.ndarray:
        home = self.me.home
        spot = (home.latitude, home.longitude) if home else (None, None)
        return haversine(self.roster.places, np.array(spot, np.float32))

    def _shared_counts(self) -> np.ndarray:
        counts = np.zeros(len(self.roster), np.float32)
        for shared in (
            ties.shared_bookmarks(self.me).values_list("attendee__person"),
            ties.shared_connections(self.me).values_list("other__person"),
        ):
            for person, count in shared.annotate(count=Count("*")):
                if (row := self.roster.row(person)) is not None:
                    counts[row] += count
        return counts

    def page(
        self, rows: slice, query: str = "", role: str = "", sort: str = "score"
    ) -> tuple[int, list[RankedPerson]]:
        """A column sorts the likeliest way, or with "-" the other. Blanks come last in both."""
        roster = self.roster
        wanted = roster.roles[role].copy() if role else np.ones(len(roster), bool)
        wanted[self.own_rows] = False
        if query.strip():
            wanted &= having(roster.texts, query)
        order = roster.by_name[wanted[roster.by_name]]
        key = self._key(sort.removeprefix("-")) * (-1 if sort.startswith("-") else 1)
        if sort != "score":
            order = order[np.argsort(-self.blend.total[order], kind="stable")]
        order = order[np.argsort(key[order], kind="stable")]
        return len(order), [self.ranked(row) for row in order[rows].tolist()]

    def ranked(self, row: int) -> RankedPerson:
        entry, kilometres = self.roster.entries[row], float(self.kilometres[row])
        return RankedPerson(
            entry,
            float(self.blend.total[row]),
            self.blend.parts_at(row),
            None if np.isnan(kilometres) else kilometres,
            self.states.get(entry.id, ""),
            entry.id in self.followed,
        )

    def _key(self, column: str) -> np.ndarray:
        if column in TEXT_COLUMNS:
            return self.roster.alphabetical(column)
        if column == "kilometres":
            return self.kilometres
        if column == "connection":
            key = np.full(len(self.roster), np.nan)
            key[self.roster.rows(self.followed)] = len(_CLOSEST_FIRST)
            for person, state in self.states.items():
                key[self.roster.rows([person])] = _CLOSEST_FIRST.index(state)
            return key
        return -self.blend.parts.get(column, self.blend.total)
