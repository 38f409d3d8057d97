"""Time and peak memory of the term index's build and extension, beside the baseline's TF-IDF.

python -m benchmarks.index_build ../shared/data/arxiv/part-*.jsonl.gz [--copies 10]
"""

import argparse
import pickle
import resource
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from papers.formats import read_records
from papers.records import Record
from ranking.building import build_index, extend_index
from ranking.documents import Document
from ranking.index import Index

ADDED = 2000


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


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
    from benchmarks.baseline import Baseline  # scikit-learn stays out of the other steps' memory

    return _measure(lambda: Baseline.build(_load(folder / "all")))


def full_build(folder: Path) -> Cost:
    return _measure(lambda: build_index(folder / "full", _load(folder / "all")))


def extension(folder: Path) -> Cost:
    added = _load(folder / "added")
    return _measure(lambda: extend_index(folder / "extended", Index(folder / "full"), added))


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
        while batch := list(islice(documents, 1000)):
            pickle.dump(batch, file)


def _load(path: Path) -> Iterator[Document]:
    with path.open("rb") as file:
        while file.peek(1):
            yield from pickle.load(file)


def _measure(step: Callable[[], object]) -> Cost:
    start, cpu_start = time.perf_counter(), time.process_time()
    step()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(time.perf_counter() - start, time.process_time() - cpu_start, megabytes)


def _in_own_process(step: Callable[..., Any], *arguments: object) -> Any:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(step, *arguments).result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="arXiv snapshot files")
    parser.add_argument("--copies", type=int, default=1, help="repeat the papers; no baseline")
    options = parser.parse_args()
    steps = {"Baseline TF-IDF": baseline} if options.copies == 1 else {}
    steps |= {"Full build": full_build, f"Extension by {ADDED:,} papers": extension}
    with TemporaryDirectory() as folder:
        papers = _in_own_process(prepare, Path(folder), options.files, options.copies)
        costs = {name: _in_own_process(step, Path(folder)) for name, step in steps.items()}
    first = next(iter(costs.values()))
    print(f"| {papers:,} papers | Seconds | CPU seconds | Peak MB | Speed | Memory |")
    print("|---|---:|---:|---:|---:|---:|")
    for name, cost in costs.items():
        print(
            f"| {name} | {cost.seconds:.1f} | {cost.cpu_seconds:.1f} | {cost.megabytes:,.0f} "
            f"| {first.seconds / cost.seconds:.1f}× | {cost.megabytes / first.megabytes:.0%} |"
        )


if __name__ == "__main__":
    main()
