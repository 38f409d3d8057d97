"""Names are not people: telling apart those who share one.

An authorship is one name on one paper. They are numbered as the index stores them, name by name.
A rare name is one person. A common name's papers are first joined by shared co-authors, and each
small group then joins the larger one that it most resembles, if it resembles any enough.
"""

from functools import lru_cache

import numpy as np
from scipy.sparse import csr_array, hstack

from ranking.index import Index, Space
from ranking.sparse import (
    grouping,
    largest_in_rows,
    place_in_run,
    row_of_entries,
    unit_rows,
)

# The thresholds were set by pooling people with rare names under one name and parting them again.
# They lean to parting, since people who are wrongly joined would top every list.
RARE = 0.03  # by `commonness`; among 150,000 papers "Sergey Levine" has 0.01 and "Yang Liu" 2
COINCIDENCE = 0.1  # two names whose commonness multiplies to more may meet twice by chance
LARGEST_TEAM = 20  # sharing a longer list of authors says little
LARGEST_GROUPS = 24  # of one name, that smaller groups are compared with
BATCH = 100_000  # authorships
UNKNOWN = -1


@lru_cache(maxsize=1)
def commonness(authors: Space) -> np.ndarray:
    """For each name, how many others would bear it if given and family names paired by chance."""
    numbers: dict[tuple[int, str], int] = {}
    halves = np.fromiter(
        (
            numbers.setdefault(half, len(numbers))
            for name in authors.names
            for half in enumerate(name.rpartition(" ")[::2])
        ),
        np.int64,
    )
    others = np.bincount(halves)[halves] - 1
    return others[::2] * others[1::2] / max(len(authors.names), 1)


def least_resemblance(how_common: np.ndarray) -> np.ndarray:
    """The commoner a name, the more it takes to believe that two of its bearers are one."""
    return (0.35 + 0.22 * np.log10(how_common.clip(RARE))).clip(0.03, 0.6)


def names_of_authorships(index: Index) -> np.ndarray:
    return row_of_entries(index.spaces["authors"].by_column.T)


def authorship(index: Index, name: int, row: int) -> int | None:
    """The number of that name's authorship of the paper at `row`, if it has one."""
    matrix = index.spaces["authors"].by_column
    start, end = matrix.indptr[name : name + 2]
    place = int(start + matrix.indices[start:end].searchsorted(row))
    return place if place < end and matrix.indices[place] == row else None


def tell_apart(index: Index, known: np.ndarray) -> np.ndarray:
    """A person's number for each authorship.

    `known` has a number for each authorship whose person is certain, and UNKNOWN elsewhere.
    Equal numbers are one person whatever the name, and different numbers never are.
    """
    authors = index.spaces["authors"]
    names, rows = names_of_authorships(index), authors.by_column.indices
    people = names.astype(np.int64)
    doubtful = np.flatnonzero(((commonness(authors) >= RARE) & (authors.frequency > 1))[names])
    for batch in _batches(doubtful, names):
        people[batch] = len(authors.names) + batch[guess(index, names[batch], rows[batch])]
    certain = known != UNKNOWN
    touched = np.flatnonzero(np.isin(people, people[certain]))
    first_free = people.max(initial=0) + 1
    for batch in _batches(touched, names):
        followed = _follow(index, people[batch], names[batch], rows[batch], known[batch])
        people[batch] = first_free + followed
    return np.unique(people, return_inverse=True)[1]


def guess(index: Index, names: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """For each of these authorships, the place among them of one that stands for its person."""
    how_common = commonness(index.spaces["authors"])
    groups = _by_co_authors(index, names, rows, how_common)
    _, firsts, sizes = np.unique(groups, return_index=True, return_counts=True)
    # Renumbered by name, largest first, so that a group only ever joins one with a lower number.
    order = np.lexsort((-sizes, names[firsts]))
    groups, firsts = np.argsort(order)[groups], firsts[order]
    traits = _traits(index, names, rows, groups)
    large = np.flatnonzero(place_in_run(names[firsts]) < LARGEST_GROUPS)
    alike = _resemblance(traits, names[firsts], large)
    smaller = row_of_entries(alike)
    enough = alike.data >= least_resemblance(how_common[names[firsts]])[smaller]
    alike.data *= enough & (large[alike.indices] < smaller)
    best = largest_in_rows(alike, 1)
    joined = _components(row_of_entries(best), large[best.indices], len(firsts))[groups]
    return np.unique(joined, return_index=True)[1][joined]


def _by_co_authors(
    index: Index, names: np.ndarray, rows: np.ndarray, how_common: np.ndarray
) -> np.ndarray:
    teams = index.spaces["authors"].by_row[rows]
    places, others = row_of_entries(teams), teams.indices
    telling = how_common[others] * how_common[names[places]] < COINCIDENCE
    telling &= others != names[places]
    telling &= np.diff(teams.indptr)[places] <= LARGEST_TEAM
    places, others = places[telling], others[telling]
    pairs = names[places].astype(np.int64) * teams.shape[1] + others
    _, firsts, pair = np.unique(pairs, return_index=True, return_inverse=True)
    return _components(places, places[firsts][pair], len(names))


def _traits(index: Index, names: np.ndarray, rows: np.ndarray, groups: np.ndarray) -> csr_array:
    """A row a group, such that a product is the cosine of topics plus that of co-authors."""
    summing = grouping(groups, np.arange(len(rows)), (groups.max() + 1, len(rows)))
    teams = index.spaces["authors"].by_row[rows]
    teams.data *= teams.indices != names[row_of_entries(teams)]
    parts = (index.spaces["terms"].by_row[rows], teams)
    return hstack([unit_rows(summing @ part) for part in parts], format="csr")


def _resemblance(traits: csr_array, blocks: np.ndarray, targets: np.ndarray) -> csr_array:
    """Each row's product with those of the `targets` that are in its block, and no others."""
    keys = blocks[row_of_entries(traits)].astype(np.int64) * traits.shape[1] + traits.indices
    distinct, columns = np.unique(keys, return_inverse=True)
    apart = csr_array((traits.data, columns, traits.indptr), (len(blocks), len(distinct)))
    return apart @ apart[targets].T


def _follow(
    index: Index, guessed: np.ndarray, names: np.ndarray, rows: np.ndarray, known: np.ndarray
) -> np.ndarray:
    """`known`, with each gap filled by the most alike known person whom the guess put with it."""
    gaps = known == UNKNOWN
    own = np.where(gaps, -1 - np.arange(len(known)), known)
    keys, groups = np.unique(np.column_stack([guessed, own]), axis=0, return_inverse=True)
    targets = np.flatnonzero(keys[:, 1] >= 0)
    # A trait that all share gives a gap somewhere to go even if it resembles nobody.
    shared = csr_array(np.full((len(keys), 1), 0.01, np.float32))
    traits = hstack([_traits(index, names, rows, groups), shared], format="csr")
    nearest = largest_in_rows(_resemblance(traits, keys[:, 0], targets), 1).indices
    return np.where(gaps, keys[targets[nearest], 1][groups], known)


def _components(one: np.ndarray, other: np.ndarray, size: int) -> np.ndarray:
    from scipy.sparse.csgraph import connected_components  # slow, and only a build needs it

    return connected_components(grouping(one, other, (size, size)), directed=False)[1]


def _batches(places: np.ndarray, names: np.ndarray) -> list[np.ndarray]:
    """Cut only between two names."""
    cuts = np.searchsorted(names[places], names[places[BATCH::BATCH]])
    return [batch for batch in np.split(places, cuts) if len(batch)]
