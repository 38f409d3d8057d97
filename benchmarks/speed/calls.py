"""Times every page, API call and admin list, and counts its queries.

DATA is a data folder with indexed papers, and perhaps a second with ten times as many. Each is
copied and given readers' data, ten times as much in the second. The calls are those of
tests/guards/routes.yaml. They go through all middleware but no socket, and each is rolled back, so
that it can be repeated: its time leaves out the commit.
"""

from pathlib import Path

from django.conf import settings
from django.db import connection

from advisors.tasks import rebuild
from benchmarks.tools.measuring import Queries, in_own_process, median_ms, print_table, seconds
from benchmarks.tools.site import install
from papers.corpus import current_corpus
from tests.guards.furnishing import Site
from tests.guards.routes import Call, admin_calls, listed_calls
from tests.guards.visitors import Visitor

USUAL_SIZE = 10  # feeds and revisions; 100 ratings, 100 saved papers, 300 records and 200 talks
REPEATS = 3


Cells = list[object]  # ms before anything is cached, ms after that, and queries


def cells_of(visitor: Visitor, call: Call) -> Cells:
    def answer() -> None:
        response = visitor.send(call)
        response.getvalue()
        if response.status_code >= 400:
            raise RuntimeError(f"{call} answered {response.status_code}: {response.content[-300:]}")

    times: list[float] = []
    for _ in range(1 + REPEATS):
        with visitor.trying(), connection.execute_wrapper(queries := Queries()):
            times.append(seconds(answer))
    return [f"{1000 * times[0]:,.0f}", f"{median_ms(times[1:]):,.1f}", queries.count]


def measure(data: Path, size: int) -> tuple[int, dict[str, Cells]]:
    install(data)
    settings.AXES_FAILURE_LIMIT = 100  # each repeat of deleting the account counts as a guess
    rebuild(current_corpus())  # does nothing where the advisors' graph is up to date
    site = Site(size)
    return len(current_corpus().index), {
        f"`{str(call).replace('$', ':')}`": cells_of(visitor, call.filled(site.things))
        for call in listed_calls() + admin_calls(site.admin.user, ["changelist"])
        if (visitor := site.allowed_to(call))
    }


def main(data: list[Path]) -> None:
    header, runs = ["Call"], []
    for power, folder in enumerate(data):
        papers, cells = in_own_process(measure, folder, USUAL_SIZE * 10**power)
        header += [f"{papers:,} papers: first (ms)", "again (ms)", "queries"]
        runs.append(cells)
    print_table(header, ([name, *(cell for run in runs for cell in run[name])] for name in runs[0]))
