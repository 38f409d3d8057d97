"""The people whom others may see, as they are now: the atlas, and what has changed since."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from common.caches import Memory
from conferences import works
from conferences.atlas import MOST_OPEN, Atlas, atlas_of
from conferences.models import Affiliation, Conference, Person
from ranking.folding import fold
from ranking.tuners.coauthors import Network
from ranking.tuners.profiles import Crowd


class Entry(NamedTuple):
    id: int
    name: str
    is_author: bool
    attending: bool  # a listed attendee; others who attend are not told from those who do not
    position: str
    home: Affiliation

    @property
    def affiliation(self) -> str:
        return self.home.name

    @property
    def country(self) -> str:
        return self.home.country


NOWHERE = Affiliation()


class Roster:
    """In the order of their ids."""

    def __init__(self, conference_id: int, atlas: Atlas) -> None:
        self.atlas = atlas
        people = Person.objects.filter(conference=conference_id).visible().order_by("id")
        homes = Affiliation.objects.filter(conference=conference_id).in_bulk()
        own = ("attendee__listed", "attendee__position", "attendee__affiliation")
        self.entries = [
            Entry(key, name, is_author, True, position, homes.get(own_home or home, NOWHERE))
            if listed
            else Entry(key, name, is_author, False, "", homes.get(home, NOWHERE))
            for key, name, is_author, home, listed, position, own_home in people.values_list(
                "id", "name", "is_author", "affiliation", *own
            )
        ]
        self.ids = np.array([entry.id for entry in self.entries], np.int64)
        self._rows = {entry.id: row for row, entry in enumerate(self.entries)}
        self._orders: dict[str, np.ndarray] = {}

        # Those who have changed since the atlas was built get profiles in a block after its own.
        changed = works.oeuvres_of(people.filter(changed__gte=atlas.built))
        ids = [*atlas.person_ids.tolist(), *(person.pk for person in changed)]
        places = {key: place for place, key in enumerate(ids)}
        recent = atlas.profiles_of([*changed.values(), works.Oeuvre("", [])])
        rows = np.array([places.get(entry.id, len(ids)) for entry in self.entries], np.intp)
        self.crowd = Crowd([atlas.profiles, recent], rows)

    def __len__(self) -> int:
        return len(self.entries)

    def row(self, person_id: int | None) -> int | None:
        return self._rows.get(person_id or 0)

    def rows(self, person_ids: Iterable[int]) -> list[int]:
        """Of those who are visible."""
        return [self._rows[key] for key in person_ids if key in self._rows]

    def entries_of(self, person_ids: Iterable[int]) -> list[Entry]:
        return [self.entries[row] for row in self.rows(person_ids)]

    @cached_property
    def has_positions(self) -> bool:
        return any(entry.position for entry in self.entries)

    @cached_property
    def network(self) -> Network:
        return Network(self.crowd.each(lambda block: block.names), self.crowd.coauthors())

    @cached_property
    def bearers(self) -> np.ndarray:
        """For each node of the network, the row of someone here who has that name, or -1."""
        rows = np.full(len(self.network.codes), -1)
        rows[self.network.nodes[::-1]] = np.arange(len(self))[::-1]
        return rows

    @cached_property
    def places(self) -> np.ndarray:
        spots = [(entry.home.latitude, entry.home.longitude) for entry in self.entries]
        return np.array(spots, np.float32).reshape(-1, 2)

    @cached_property
    def roles(self) -> dict[str, np.ndarray]:
        return {
            "authors": np.array([entry.is_author for entry in self.entries], bool),
            "attendees": np.array([entry.attending for entry in self.entries], bool),
        }

    @cached_property
    def texts(self) -> list[str]:
        return [fold(f"{each.name} {each.affiliation} {each.country}") for each in self.entries]

    @cached_property
    def by_name(self) -> np.ndarray:
        return np.argsort(self.alphabetical("name"), kind="stable")

    def alphabetical(self, column: str) -> np.ndarray:
        """Each row's place by a column of text; NaN where it is empty."""
        if column not in self._orders:
            texts = [getattr(entry, column) for entry in self.entries]
            places = {text: n for n, text in enumerate(sorted(set(texts) - {""}, key=fold))}
            self._orders[column] = np.array([places.get(text) for text in texts], np.float32)
        return self._orders[column]


_rosters = Memory(MOST_OPEN)


def roster_of(conference: Conference) -> Roster:
    atlas = atlas_of(conference)
    version = conference.roster_token, atlas
    return _rosters.remembered(conference.pk, lambda: Roster(conference.pk, atlas), version)
