"""Readers search, rate, adjust and refresh at once, while a harvest and an index build run.

    python -m benchmarks.load DATA_DIR [--postgresql URL] [--readers 50] [--seconds 30]

DATA_DIR holds imported papers, and is copied. With URL, which names an empty database, the copy
is moved there by backup and restore. Everything runs on loopback: the harvest reads the tests'
stand-in for arXiv. The exit status is 1 if a request or job failed, or an action was lost.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from itertools import cycle
from pathlib import Path

import numpy as np
import psutil
from threadpoolctl import threadpool_limits

from benchmarks.baseline import Baseline
from benchmarks.crowd import BusyReader, all_act
from benchmarks.site import MANAGE, installation, print_table, seconds, serving
from tests.stand_ins.arxiv import Arxiv
from tests.stand_ins.openalex import OpenAlex
from tests.stand_ins.server import serve
from tests.stand_ins.wikipedia import Wikipedia

WORKERS = 4
HARVESTED = 3_900  # three of arXiv's pages
LONGEST_SECONDS = 1_800


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--postgresql", metavar="URL")
    parser.add_argument("--readers", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=30, help="at least; the jobs must end too")
    parser.add_argument("--no-baseline", action="store_true", help="it takes a minute to build")
    options = parser.parse_args()
    os.environ["DATABASE_URL"] = ""
    with on_database(options.data, options.postgresql) as data, installation(data):
        with serving(f"--workers={WORKERS}", "--no-worker") as address:
            readers = [BusyReader(address, number) for number in range(options.readers)]
            rates = when_idle(readers, options.seconds / 3)
            memory = shared_memory()
            faults = under_load(readers, options.seconds)
        if baseline := not options.no_baseline and baseline_rate(readers):
            rates["Baseline, on every core"] = baseline
    print_table(["With the jobs running", "Count", "Median ms", "99th percentile"], times(readers))
    print()
    print_table(
        ["With no job running", "A second", "÷ baseline"],
        (
            [name, f"{rate:.1f}", f"{rate / baseline:.0f}×" if baseline else ""]
            for name, rate in rates.items()
        ),
    )
    print()
    print_table(["", "Result"], [*faults.items(), *memory])
    sys.exit(any(faults.values()))


@contextmanager
def on_database(data: Path, url: str | None) -> Iterator[Path]:
    if not url:
        yield data
        return
    with tempfile.TemporaryDirectory() as scratch:
        backup, moved = Path(scratch, "backup"), Path(scratch, "data")
        for command, folder, database in (("backup", data, ""), ("restore", moved, url)):
            os.environ.update(WHYPAPER_DATA_DIR=str(folder), DATABASE_URL=database)
            subprocess.run([*MANAGE, command, backup], check=True, stdout=sys.stderr)
        yield moved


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
    from papers.corpus import current_corpus
    from papers.rows import shared_papers

    baseline = Baseline.build(paper.document() for paper in shared_papers())
    seeds = [current_corpus().index.rows(reader.seeds) for reader in readers[:5]]
    with threadpool_limits(1):
        median = statistics.median(seconds(baseline.rank, rows) for rows in seeds)
    return min(os.cpu_count() or 1, WORKERS) / median


def shared_memory() -> list[tuple[str, str]]:
    """PSS divides each page among the processes that map it, so its sum counts a page once."""
    from django.conf import settings

    from papers.status import index_status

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
    from django_tasks_db.models import DBTaskResult

    from harvests.following import follow
    from harvests.tasks import harvest_due
    from papers.corpus import current_corpus
    from papers.tasks import rebuild_the_index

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
    """Online, but with every service's address on a stand-in, and no mail server."""
    from papers.corpus import current_corpus

    arxiv, corpus = Arxiv(), current_corpus()
    for number, paper in zip(range(HARVESTED), cycle(corpus.papers(corpus.index.keys[:HARVESTED]))):
        record = replace(paper.record(), title=f"{paper.title} {number}", categories=("cs.LG",))
        arxiv.add(replace(record, arxiv_id=f"2501.{90_000 + number}", doi=""))
    server = serve({"arxiv": arxiv, "openalex": OpenAlex(), "wikipedia": Wikipedia()})
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{server.server_port}"
    environment = os.environ | {
        "WHYPAPER_OFFLINE": "false",
        "WHYPAPER_ARXIV_OAI_URL": f"{url}/arxiv/oai",
        "WHYPAPER_ARXIV_API_URL": f"{url}/arxiv/api/query",
        "WHYPAPER_OPENALEX_URL": f"{url}/openalex",
        "WHYPAPER_WIKIPEDIA_URL": f"{url}/wikipedia/w/api.php",
        "WHYPAPER_EMAIL_URL": "",
        "WHYPAPER_MEANING_MODEL": "",
        "no_proxy": "127.0.0.1",
    }
    with subprocess.Popen([*MANAGE, "worker"], env=environment, stdout=sys.stderr) as worker:
        try:
            yield
        finally:
            worker.terminate()
    server.shutdown()


def times(readers: list[BusyReader]) -> Iterator[list[object]]:
    for action in ("search", "rate", "adjust", "refresh"):
        found = [1000 * each for reader in readers for each in reader.times[action]]
        yield [action, len(found), *(f"{ms:.0f}" for ms in np.percentile(found, [50, 99]))]


if __name__ == "__main__":
    main()
