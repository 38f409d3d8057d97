"""Clocks, counters, and the table that their figures go in."""

import re
import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

import django


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float  # the process's peak so far, mapped files included


class Queries:
    """A wrapper for Django's connections that counts what they execute."""

    count = 0

    def __call__(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        self.count += "SAVEPOINT" not in sql
        return execute(sql, *arguments)


def seconds(action: Callable[..., object], *arguments: Any, **options: Any) -> float:
    start = time.perf_counter()
    action(*arguments, **options)
    return time.perf_counter() - start


def cost(action: Callable[..., object], *arguments: Any) -> Cost:
    start = time.process_time()
    return Cost(seconds(action, *arguments), time.process_time() - start, peak_megabytes())


def peak_megabytes() -> float:
    """From Linux's own record, since `getrusage` starts a child at its parent's peak."""
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 2**10


def median_ms(times: Iterable[float]) -> float:
    return 1000 * statistics.median(times)


def in_own_process[T](function: Callable[..., T], *arguments: Any, with_django: bool = True) -> T:
    """Which has its own peak of memory, empty caches, and settings that are read afresh."""
    start = django.setup if with_django else None
    with ProcessPoolExecutor(1, get_context("spawn"), start) as process:
        return process.submit(function, *arguments).result()


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|")
    print(flush=True)
