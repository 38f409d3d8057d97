"""Readers search, rate, adjust and refresh at once, while a harvest and an index build run.

DATA is a data folder with indexed papers, and is copied. With --postgresql, the URL of an empty
database, the copy is moved there by backup and restore. The readers go on for --duration seconds
and until the jobs end. The harvest reads the tests' stand-in for arXiv. The exit status is 1 if a
request or job failed, or an action was lost.
"""

import os
import statistics
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import psutil
from django.conf import settings
from django_tasks_db.models import DBTaskResult
from threadpoolctl import threadpool_limits

from benchmarks.tools.baseline import Baseline
from benchmarks.tools.crowd import BusyReader, all_act
from benchmarks.tools.measuring import in_own_process, print_table, seconds
from benchmarks.tools.samples import new_on_arxiv
from benchmarks.tools.site import MANAGE, install, services, serving
from harvests.following import follow
from harvests.tasks import harvest_due
from papers.corpus import current_corpus
from papers.rows import shared_papers
from papers.status import index_status
from papers.tasks import rebuild_the_index

WORKERS = 4
HARVESTED = 3_900  # three of arXiv's pages
LONGEST_SECONDS = 1_800


def main(
    data: Path, postgresql: str = "", readers: int = 50, duration: float = 30, baseline: bool = True
) -> None:
    os.environ["DATABASE_URL"] = postgresql
    sys.exit(in_own_process(measure, data, readers, duration, baseline))


def measure(data: Path, reader_count: int, duration: float, with_baseline: bool) -> bool:
    """True if there was any fault."""
    install(data)
    with serving(WORKERS) as address:
        readers = [BusyReader(address, number) for number in range(reader_count)]
        rates = when_idle(readers, duration / 3)
        memory = shared_memory()
        faults = under_load(readers, duration)
    if baseline := with_baseline and baseline_rate(readers):
        rates["Baseline, on every core"] = baseline
    print_table(["With the jobs running", "Count", "Median ms", "99th percentile"], times(readers))
    print_table(
        ["With no job running", "A second", "÷ baseline"],
        (
            [name, f"{rate:.1f}", f"{rate / baseline:.0f}×" if baseline else ""]
            for name, rate in rates.items()
        ),
    )
    print_table(["", "Result"], [*faults.items(), *memory])
    return any(faults.values())


def when_idle(readers: list[BusyReader], duration: float) -> dict[str, float]:
    """The readers do not pause. Their own threads share the cores with the server."""

    def rate(act: Callable[[BusyReader], None]) -> float:
        start = time.perf_counter()
        count = all_act(readers, act, lambda: time.perf_counter() > start + duration)
        return count / (time.perf_counter() - start)

    return {
        "Rankings, each with 25 explained papers": rate(BusyReader.rank),
        "The same, each after a new rating and a refresh": rate(BusyReader.retrain_and_rank),
    }


def baseline_rate(readers: list[BusyReader]) -> float:
    """In process, with no page to write, and as if it scaled perfectly over the cores."""
    baseline = Baseline.build(paper.document() for paper in shared_papers())
    seeds = [current_corpus().index.rows(reader.seeds) for reader in readers[:5]]
    with threadpool_limits(1):
        median = statistics.median(seconds(baseline.rank, rows) for rows in seeds)
    return min(os.cpu_count() or 1, WORKERS) / median


def shared_memory() -> list[tuple[str, str]]:
    """PSS divides each page among the processes that map it, so its sum counts a page once."""
    (server,) = psutil.Process().children()
    maps = [each for worker in server.children() for each in worker.memory_maps()]
    index = [each for each in maps if each.path.startswith(str(settings.INDEX_DIR))]
    sizes = {
        "The index on disk": index_status().size,
        f"The index in {WORKERS} workers, if each had its own (RSS)": sum(m.rss for m in index),
        f"The index in {WORKERS} workers, in fact (PSS)": sum(each.pss for each in index),
        f"All memory of {WORKERS} workers (PSS)": sum(each.pss for each in maps),
    }
    return [(name, f"{size / 1e6:,.0f} MB") for name, size in sizes.items()]


def under_load(readers: list[BusyReader], duration: float) -> dict[str, int]:
    """Counts each kind of fault."""
    expected, start = len(current_corpus().index) + HARVESTED, time.perf_counter()
    follow("arxiv", "cs.LG")
    ids = [task.enqueue().id for task in (harvest_due, rebuild_the_index)]
    jobs, finished = DBTaskResult.objects.filter(pk__in=ids), threading.Event()
    with job_worker(), ThreadPoolExecutor(1) as pool:
        crowd = pool.submit(all_act, readers, BusyReader.anything, finished.is_set)
        try:
            while (elapsed := time.perf_counter() - start) < LONGEST_SECONDS:
                if elapsed > duration and not jobs.filter(finished_at=None).exists():
                    break
                time.sleep(1)
        finally:
            finished.set()
        crowd.result()
    errors = Counter(error for reader in readers for error in reader.errors)
    lost = Counter(action for reader in readers for action in reader.lost())
    for error, count in (errors + lost).most_common(20):
        print(f"{count} × {error}", file=sys.stderr)
    failed = jobs.exclude(status="SUCCESSFUL")
    return {
        "Failed requests, “database is locked” included": errors.total(),
        "The harvest or the build failed or did not end": failed.count(),
        "Acknowledged actions lost": lost.total(),
        "Harvested papers missing from the index": expected - len(current_corpus().index),
    }


@contextmanager
def job_worker() -> Iterator[None]:
    with (
        services(new_on_arxiv(HARVESTED)) as online,
        subprocess.Popen([*MANAGE, "worker"], env=os.environ | online, stdout=sys.stderr) as worker,
    ):
        try:
            yield
        finally:
            worker.terminate()


def times(readers: list[BusyReader]) -> Iterator[list[object]]:
    for action in ("search", "rate", "adjust", "refresh"):
        found = [1000 * each for reader in readers for each in reader.times[action]]
        yield [action, len(found), *(f"{ms:.0f}" for ms in np.percentile(found, [50, 99]))]
