"""Writes to OUT a snapshot of SIZE papers, by recombining those of the snapshot files PAPERS.

Each made-up paper has halves of two real titles, halves of two real abstracts and a real author
list. Word frequencies stay realistic, but there are no new words or names.
"""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import orjson

from benchmarks.tools.snapshots import snapshot_lines

IDS_A_MONTH = 20_000


def recombined(entries: Sequence[dict[str, Any]], numbers: range) -> Iterator[bytes]:
    """Snapshot lines. Each number has its own arXiv id, from April 2007 on."""
    draw = random.Random(numbers.start)
    for number in numbers:
        first, second = draw.choices(entries, k=2)
        year, month = divmod(number // IDS_A_MONTH + 3, 12)
        entry = first | {
            "id": f"{year + 7:02}{month + 1:02}.{number % IDS_A_MONTH:05}",
            "title": _halves(first["title"], second["title"], " "),
            "abstract": _halves(first["abstract"], second["abstract"], ". "),
            "doi": None,
            "versions": None,
        }
        yield orjson.dumps(entry, option=orjson.OPT_APPEND_NEWLINE)


def _halves(first: str, second: str, separator: str) -> str:
    start, end = first.split(separator), second.split(separator)
    return separator.join(start[: (len(start) + 1) // 2] + end[len(end) // 2 :])


def main(out: Path, size: int, papers: list[Path]) -> None:
    with out.open("wb") as file:
        file.writelines(recombined([*map(orjson.loads, snapshot_lines(papers))], range(size)))
