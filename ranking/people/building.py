"""Writing the graph of one index."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from ranking.embeddings import Embeddings
from ranking.index import Index
from ranking.people import expertise, keywords, namesakes
from ranking.sparse import (
    arrays_of,
    grouping,
    in_parts,
    largest_in_rows,
    place_in_run,
    row_of_entries,
)
from ranking.storage import FolderWriter

FORMAT = 2  # raise it when the arrays, or the way in which they are worked out, change
LATEST_PAPERS = CO_AUTHORS = 20
CENTRE_SAMPLE = 20_000


class Entry(NamedTuple):
    """Who counts as a researcher: this many papers, one of them in the corpus's last years."""

    papers: int
    years: int


def build_graph(
    folder: Path,
    index: Index,
    entry: Entry,
    known: np.ndarray | None = None,
    embeddings: Embeddings | None = None,
    **facts: Any,
) -> None:
    """`known` is as `tell_apart` takes it. Researchers are numbered before all other people."""
    writer = FolderWriter(folder)
    rows = index.spaces["authors"].by_column.indices
    known = np.full(len(rows), namesakes.UNKNOWN) if known is None else known
    people = namesakes.tell_apart(index, known)
    qualifies = _qualifies(index, people, _counted(index, people), entry)
    researchers = int(qualifies.sum())
    people = np.argsort(np.argsort(~qualifies, kind="stable"))[people].astype(np.int32)

    counted = _counted(index, people)
    ends = np.searchsorted(people[counted], np.arange(len(qualifies) + 1))
    writer.write({"people": people, "authorships": counted.astype(np.int32), "ends": ends})

    theirs = counted[: ends[researchers]]
    latest = theirs[place_in_run(people[theirs]) < LATEST_PAPERS]
    shape = (researchers, len(index))
    credit = expertise.credited(index, grouping(people[latest], rows[latest], shape))
    topical = keywords.topicality(index)
    interests = keywords.interests_of(index, topical, credit)
    holders = np.bincount(interests.indices, minlength=len(topical))
    usual = index.spaces["terms"].by_row.sum(0) / max(len(index), 1)
    writer.write({"topical": topical, "holders": holders, "usual": usual})
    writer.write(arrays_of(expertise.bodies_of_work(index, credit), "bodies"))
    writer.write(arrays_of(interests, "interests"))
    written = grouping(people[theirs], rows[theirs], shape)
    writer.write(arrays_of(_co_authors(index, written), "co_authors"))
    if embeddings and researchers:
        writer.write(_meanings(index, credit, embeddings))
    writer.finish(**facts, graph_format=FORMAT)


def _counted(index: Index, people: np.ndarray) -> np.ndarray:
    """Authorships by person, latest first, with one for all the versions of a work."""
    rows = index.spaces["authors"].by_column.indices
    lateness = ~index.published[rows].view(np.int64)  # an unknown date is the earliest
    order = np.lexsort((-rows, lateness, people))
    works = np.unique(index.works, return_inverse=True)[1][rows[order]]
    _, firsts = np.unique(people[order].astype(np.int64) * len(index) + works, return_index=True)
    return order[np.sort(firsts)]


def _qualifies(index: Index, people: np.ndarray, counted: np.ndarray, entry: Entry) -> np.ndarray:
    enough = np.bincount(people[counted]) >= entry.papers
    dates = index.published[~np.isnat(index.published)]
    if not len(dates):
        return enough
    # A few papers with a wrong date far ahead must not make everyone else look retired.
    end = np.sort(dates)[-1 - len(dates) // 1000]
    since = end - np.timedelta64(round(365.25 * entry.years), "D")
    recent = index.published[index.spaces["authors"].by_column.indices] >= since
    return enough & (np.bincount(people, recent) > 0)


def _co_authors(index: Index, written: csr_array) -> csr_array:
    """Each researcher's most frequent partners, with the number of papers that they share."""
    teams = np.diff(index.spaces["authors"].by_row.indptr)
    written.data *= teams[written.indices] <= 2 * CO_AUTHORS
    written.eliminate_zeros()
    by_paper, parts, first = written.T.tocsr(), [], 0
    for part in in_parts(written):
        shared = part @ by_paper
        shared.data *= shared.indices != first + row_of_entries(shared)
        parts.append(largest_in_rows(shared, CO_AUTHORS))
        first += part.shape[0]
    return vstack(parts, format="csr")


def _meanings(index: Index, credit: csr_array, embeddings: Embeddings) -> Mapping[str, np.ndarray]:
    sample = embeddings.vectors(index.keys[:: len(index) // CENTRE_SAMPLE + 1])
    centre = sample.sum(0) / max(sample.any(axis=1).sum(), 1)
    meanings, first = np.empty((credit.shape[0], len(centre)), np.float32), 0
    for part in in_parts(credit, 2_000):
        used = np.unique(part.indices)
        vectors = expertise.centred(embeddings.vectors(index.keys[used]), centre)
        meanings[first : first + part.shape[0]] = expertise.meanings_of_work(part[:, used], vectors)
        first += part.shape[0]
    return {"centre": centre, "meanings": meanings}
