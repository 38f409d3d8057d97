"""What a day's new papers cost to store and index, beside a full build in the same process.

PAPERS are arXiv snapshot files.
"""

from dataclasses import replace
from itertools import islice
from pathlib import Path

from benchmarks.tools.measuring import cost, print_table
from benchmarks.tools.site import install
from papers.importing import import_file
from papers.indexing import update_index
from papers.models import Paper
from papers.rows import shared_papers
from papers.upsert import upsert

NEW_PAPERS = 2_000


def store(files: list[Path]) -> None:
    for path in files:
        with path.open("rb") as file:
            list(import_file(file, path.name, print))


def main(papers: list[Path]) -> None:
    install()
    steps = {"Read and store": cost(store, papers)}
    steps["Full build of both indexes"] = full = cost(update_index)
    count = Paper.objects.count()
    new = [
        replace(paper.record(), arxiv_id="", doi="", title=f"{paper.title} revisited")
        for paper in islice(shared_papers(), NEW_PAPERS)
    ]
    steps[f"Store and index {len(new):,} more"] = cost(lambda: (upsert(new), update_index()))
    steps["Update with nothing new"] = cost(update_index)
    print_table(
        [f"{count:,} papers", "Seconds", "Share of a full build", "Peak MB so far"],
        (
            [step, f"{taken:.2f}", f"{taken / full.seconds:.3f}", f"{peak:,.0f}"]
            for step, (taken, _, peak) in steps.items()
        ),
    )
