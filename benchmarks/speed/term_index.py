"""Time and peak memory of the term index's build and extension, beside the baseline's TF-IDF.

PAPERS are arXiv snapshot files. --copies repeats them, and leaves out the baseline.
"""

import pickle
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from more_itertools import chunked

from benchmarks.tools.measuring import Cost, cost, in_own_process, print_table
from benchmarks.tools.site import scratch_folder
from papers.formats import read_records
from papers.records import Record
from ranking.building import build_index, extend_index
from ranking.documents import Document
from ranking.index import Index

ADDED = 2000


def prepare(folder: Path, files: Sequence[Path], copies: int) -> int:
    """Parse the files once, so that every step streams the same documents at little cost."""
    records = []
    for path in files:
        with path.open("rb") as file:
            records += [each for each in read_records(file, path.name) if isinstance(each, Record)]
    _save(folder / "all", _documents(records, range(copies)))
    _save(folder / "added", islice(_documents(records, [copies]), ADDED))
    return copies * len(records)


def baseline(folder: Path) -> Cost:
    # Imported here, so that scikit-learn stays out of the other steps' memory.
    from benchmarks.tools.baseline import Baseline

    return cost(lambda: Baseline.build(_load(folder / "all")))


def full_build(folder: Path) -> Cost:
    return cost(lambda: build_index(folder / "full", _load(folder / "all")))


def extension(folder: Path) -> Cost:
    added = _load(folder / "added")
    return cost(lambda: extend_index(folder / "extended", Index(folder / "full"), added))


def _documents(records: Sequence[Record], copies: Sequence[int]) -> Iterator[Document]:
    """Each further copy has authors of its own, and a new word in every title."""
    for copy in copies:
        for key, record in enumerate(records, copy * len(records)):
            title = f"Name{key}: {record.title}" if copy else record.title
            authors = [f"{author}{copy or ''}" for author in record.authors]
            yield Document(
                key, title, record.abstract, authors, record.categories, record.published, work=key
            )


def _save(path: Path, documents: Iterator[Document]) -> None:
    with path.open("wb") as file:
        for batch in chunked(documents, 1000):
            pickle.dump(batch, file)


def _load(path: Path) -> Iterator[Document]:
    with path.open("rb") as file:
        while file.peek(1):
            yield from pickle.load(file)


def main(papers: list[Path], copies: int = 1) -> None:
    steps = {"Baseline TF-IDF": baseline} if copies == 1 else {}
    steps |= {"Full build": full_build, f"Extension by {ADDED:,} papers": extension}
    count = prepare(folder := scratch_folder(), papers, copies)
    costs = {name: in_own_process(step, folder, with_django=False) for name, step in steps.items()}
    first, rows = next(iter(costs.values())), []
    for name, (wall, cpu, peak) in costs.items():
        ratios = f"{first.seconds / wall:.1f}×", f"{peak / first.megabytes:.0%}"
        rows.append([name, f"{wall:.1f}", f"{cpu:.1f}", f"{peak:,.0f}", *ratios])
    print_table([f"{count:,} papers", "Seconds", "CPU seconds", "Peak MB", "Speed", "Memory"], rows)
