"""Who has written with whom. A node is a name, by its code, whether or not its bearer is here."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ranking.folding import author_name

CODES = 2**56
LONGEST_PATH = 4


def without_initials(name: str) -> str:
    """The same for "Martin A. Rohrmeier" and "Rohrmeier, Martin"."""
    words = author_name(name).split()
    if len(words) < 3 or len(words[0]) == 1:
        return " ".join(words)
    return " ".join([words[0], *(word for word in words[1:-1] if len(word) > 1), words[-1]])


def person_key(name: str) -> str:
    """The same, too, for "Yu-Ting Ho" and "Yuting Ho"."""
    given, space, family = without_initials(name).rpartition(" ")
    return given.replace(" ", "") + space + family


@lru_cache(maxsize=100_000)
def name_code(name: str) -> int:
    return int.from_bytes(blake2b(person_key(name).encode(), digest_size=7).digest())


def code_rows(rows: Sequence[Collection[int]]) -> csr_array:
    """Sets of codes as the rows of a matrix, so that they stack and slice like the others."""
    codes = np.array([code for row in rows for code in sorted(row)], np.int64)
    ends = np.cumsum([0, *map(len, rows)])
    return csr_array((np.ones(len(codes), np.int8), codes, ends), (len(rows), CODES))


class Reach(NamedTuple):
    """The network as one reader sees it, by node."""

    steps: np.ndarray  # 1 for a co-author; 0 where there is no path
    shared: np.ndarray  # co-authors in common

    @property
    def closeness(self) -> np.ndarray:
        """1 / steps, and up to a half more for shared co-authors, so a shorter path always wins."""
        return (self.steps > 0) / np.maximum(self.steps, 1) + self.shared / (self.shared + 1) / 2


class Network:
    def __init__(self, names: np.ndarray, coauthors: csr_array) -> None:
        """Each person's own code, and a row of their co-authors' codes."""
        self.codes, nodes = np.unique(np.append(names, coauthors.indices), return_inverse=True)
        self.nodes, others = nodes[: len(names)], nodes[len(names) :]  # `nodes` is by person
        people = np.repeat(self.nodes, np.diff(coauthors.indptr))
        ends = np.append(people, others), np.append(others, people)
        self.links = csr_array((np.ones(len(ends[0]), np.float32), ends), (len(self.codes),) * 2)
        self.links.data[:] = 1

    def reach(self, own_name: int, own_coauthors: np.ndarray) -> Reach:
        """A breadth-first search from a reader, who need not be in the network."""
        unseen = self.codes != own_name
        frontier = np.zeros(len(self.codes), bool)
        places = self.codes.searchsorted(own_coauthors)
        frontier[places[self.codes.searchsorted(own_coauthors, "right") > places]] = True
        frontier &= unseen
        steps = frontier.astype(np.int8)
        shared = arriving = (self.links @ frontier.astype(np.float32)) * unseen
        for step in range(2, LONGEST_PATH + 1):
            frontier = (arriving > 0) & (steps == 0) & unseen
            steps[frontier] = step
            if step < LONGEST_PATH:
                arriving = self.links @ frontier.astype(np.float32)
        return Reach(steps, shared)

    def neighbours_at(self, reach: Reach, node: int, step: int) -> list[int]:
        around = self.links.indices[self.links.indptr[node] : self.links.indptr[node + 1]]
        return around[reach.steps[around] == step].tolist()

    def path(self, reach: Reach, node: int, preferred: np.ndarray) -> list[int]:
        """A shortest path from a co-author of the reader's to `node`; by `preferred` if it can."""
        path = [node] if reach.steps[node] else []
        for step in range(reach.steps[node] - 1, 0, -1):
            path.insert(0, max(self.neighbours_at(reach, path[0], step), key=preferred.item))
        return path
