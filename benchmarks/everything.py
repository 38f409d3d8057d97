"""Times every page, API call, admin list and short command, and counts its queries.

    python -m benchmarks.everything DATA_DIR [TEN_TIMES_DATA_DIR]

Each folder is copied and given readers' data, ten times as much in the second. The calls are those
of tests/guards/routes.yaml. They go through all middleware but no socket, and each is rolled back,
so that it can be repeated: its time leaves out the commit. Import, the full build, backup and
restore have benchmarks of their own, and so has the import of a conference. The export of the
advisors' whole graph is left out too, for its length.
"""

import argparse
import io
import statistics
import subprocess
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.site import MANAGE, installation, print_table, seconds

USUAL_SIZE = 10  # feeds and revisions; 100 ratings, 100 saved papers, 300 records and 200 talks
REPEATS = 3
ENOUGH_SECONDS = 0.1  # repeats stop once they have taken this long


class Cost(NamedTuple):
    first: float  # seconds, before anything that it needs is cached
    again: float
    queries: int


def cost_of(
    action: Callable[[], object], around: Callable[[], AbstractContextManager[Any]] = nullcontext
) -> Cost:
    from django.db import connection

    times: list[float] = []
    statements: list[str] = []

    def count(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        statements.append(sql)
        return execute(sql, *arguments)

    while len(times) <= REPEATS and sum(times[1:]) < ENOUGH_SECONDS:
        statements.clear()
        with around(), connection.execute_wrapper(count):
            times.append(seconds(action))
    queries = sum("SAVEPOINT" not in sql for sql in statements)
    return Cost(times[0], statistics.median(times[1:]), queries)


def call_costs(site: Any) -> Iterator[tuple[str, Cost]]:
    from tests.guards.routes import admin_calls, listed_calls

    def answer(visitor: Any, call: Any) -> None:
        response = visitor.send(call)
        response.getvalue()
        if response.status_code >= 400:
            raise RuntimeError(f"{call} answered {response.status_code}: {response.content[-300:]}")

    for call in listed_calls() + admin_calls(site.admin.user, ["changelist"]):
        if (visitor := site.allowed_to(call)) and "$graphml" not in call.path:
            action = partial(answer, visitor, call.filled(site.things))
            yield f"`{str(call).replace('$', ':')}`", cost_of(action, visitor.trying)


def command_costs(site: Any) -> Iterator[tuple[str, Cost]]:
    from django.conf import settings
    from django.core.management import call_command

    from accounts.archive import export_account
    from tests.guards.visitors import undone

    (settings.DATA_DIR / "account.json").write_bytes(export_account(site.owner.user))
    for command in (
        "token owner",
        "update_index",
        "load_account stranger ./account.json",
    ):
        words = [word.replace("./", f"{settings.DATA_DIR}/") for word in command.split()]
        action = partial(call_command, *words, stdout=io.StringIO(), stderr=io.StringIO())
        yield f"`whypaper {command.replace('./', '')}`", cost_of(action, undone)
    start = partial(subprocess.run, [*MANAGE, "token", "owner"], capture_output=True, check=True)
    yield "Starting Python and Django, before each command", cost_of(start)


def measure(data_dir: Path, size: int) -> tuple[int, dict[str, Cost]]:
    with installation(data_dir):
        from advisors.tasks import rebuild
        from papers.corpus import current_corpus
        from tests.guards.furnishing import Site

        rebuild(current_corpus())  # does nothing where the graph is up to date
        site = Site(size)
        return len(current_corpus().index), dict([*call_costs(site), *command_costs(site)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("usual", type=Path, help="a data folder with indexed papers")
    parser.add_argument("ten_times", type=Path, nargs="?", help="one with ten times as many")
    folders, header, runs = vars(parser.parse_args()).values(), ["Call"], []
    for folder, size in zip(filter(None, folders), (USUAL_SIZE, 10 * USUAL_SIZE), strict=False):
        # Django's settings are read once in a process.
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            papers, costs = process.submit(measure, folder, size).result()
        header += [f"{papers:,} papers: first (ms)", "again (ms)", "queries"]
        runs.append(costs)
    print_table(
        header, ([name, *(c for run in runs for c in _cells(run[name]))] for name in runs[0])
    )


def _cells(cost: Cost) -> list[object]:
    return [f"{1000 * cost.first:,.0f}", f"{1000 * cost.again:,.1f}", cost.queries]


if __name__ == "__main__":
    main()
