"""Makes a larger corpus by recombining real papers: python -m benchmarks.recombine OUT N FILE...

Each made-up paper has halves of two real titles, halves of two real abstracts and a real author
list. Word frequencies stay realistic, but there are no new words or names.
"""

import gzip
import random
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import orjson

IDS_A_MONTH = 20_000


def read_entries(files: Sequence[Path]) -> list[dict[str, Any]]:
    entries: list[dict[str, Any]] = []
    for path in files:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            entries += map(orjson.loads, file)
    return entries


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


if __name__ == "__main__":
    out, size, *sources = sys.argv[1:]
    with Path(out).open("wb") as target:
        target.writelines(recombined(read_entries([*map(Path, sources)]), range(int(size))))
