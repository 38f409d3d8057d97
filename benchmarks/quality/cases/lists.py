"""Public reading lists as test cases: which papers are seeds, relevant and candidates."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import orjson

from benchmarks.tools.snapshots import snapshot_lines
from ranking.documents import Document

SEEDS = 4


def read_papers(files: Iterable[Path]) -> dict[str, Document]:
    """The papers of snapshot files by arXiv id, LaTeX and all. A paper's key is its row."""
    records = {record["id"]: record for record in map(orjson.loads, snapshot_lines(files))}
    return {
        arxiv_id: Document(
            row,
            record["title"],
            record["abstract"],
            [f"{name[1]} {name[0]}".strip() for name in record["authors_parsed"]],
            record["categories"].split(),
            work=row,
        )
        for row, (arxiv_id, record) in enumerate(sorted(records.items()))
    }


@dataclass(frozen=True)
class ReadingList:
    repo: str
    name: str
    papers: np.ndarray
    window: range  # the rows whose month lies between the list's first and last

    @property
    def held_out(self) -> bool:
        """Settings were chosen on the other lists. Sections of one repository stay together."""
        return zlib.crc32(self.repo.encode()) % 2 == 1

    def shuffles(self, draws: int) -> Iterator[np.ndarray]:
        """The list's papers in one seeded order a draw; the first of them are its seeds."""
        for draw in range(draws):
            yield np.random.default_rng([zlib.crc32(self.name.encode()), draw]).permutation(
                self.papers
            )


def read_lists(file: Path, arxiv_ids: Sequence[str]) -> list[ReadingList]:
    rows = {arxiv_id: row for row, arxiv_id in enumerate(arxiv_ids)}
    months = np.array([arxiv_id[:4] for arxiv_id in arxiv_ids])
    lists = []
    for entry in map(orjson.loads, file.read_bytes().splitlines()):
        papers = np.array(sorted(rows[arxiv_id] for arxiv_id in entry["papers"]))
        window = range(
            np.searchsorted(months, months[papers[0]]),
            np.searchsorted(months, months[papers[-1]], side="right"),
        )
        name = f"{entry['repo']} {entry['section'] or ''}"
        lists.append(ReadingList(entry["repo"], name, papers, window))
    return lists
