"""Times importing, indexing and searching: python -m benchmarks.corpus FILE...

FILE is an arXiv snapshot; benchmarks.recombine makes a large one. It works in a scratch folder.
"""

import argparse
import os
import random
import resource
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import django

from benchmarks.site import seconds

NEW_PAPERS = 2_000
QUERIES_A_KIND = 40
FULL_BUILD = "Full build of both indexes"


def time_writing(files: Sequence[Path]) -> None:
    from common.commands import migrate
    from papers import rows
    from papers.importing import import_file
    from papers.indexing import update_index
    from papers.models import Paper
    from papers.upsert import upsert

    def store() -> None:
        for path in files:
            with path.open("rb") as file:
                list(import_file(file, path.name, print))

    def measure(work: Callable[[], object]) -> tuple[float, float]:
        return seconds(work), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20

    migrate()
    steps = {"Read and store": measure(store), FULL_BUILD: measure(update_index)}
    count = Paper.objects.count()
    new = [
        replace(paper.record(), arxiv_id="", doi="", title=f"{paper.title} revisited")
        for paper in islice(rows.shared_papers(), NEW_PAPERS)
    ]
    steps[f"Store and index {len(new):,} more"] = measure(lambda: (upsert(new), update_index()))
    steps["Update with nothing new"] = measure(update_index)
    print(f"\n| {count:,} papers | Seconds | Share of a full build | Peak GB so far |")
    print("|---|---|---|---|")
    for step, (taken, peak) in steps.items():
        print(f"| {step} | {taken:.2f} | {taken / steps[FULL_BUILD][0]:.3f} | {peak:.2f} |")


def draw_queries(papers: Sequence[Any]) -> dict[str, list[str]]:
    """Queries as people type them, taken from random papers."""
    titles = [paper.title.split() for paper in papers]
    return {
        "A word": [max(words, key=len) for words in titles],
        "Three words": [" ".join(words[-3:]) for words in titles],
        "Half typed": [paper.title[: 2 + number % 20] for number, paper in enumerate(papers)],
        "A phrase": [f'"{" ".join(words[-2:])}"' for words in titles],
        "A whole title": [paper.title for paper in papers],
        "An author": [paper.authors[0] for paper in papers if paper.authors],
        "An arXiv id": [paper.arxiv_id for paper in papers if paper.arxiv_id],
        "With filters": [
            f"{words[-1]} cat:{paper.categories[0]} year:{paper.published.year} -survey"
            for words, paper in zip(titles, papers, strict=True)
            if paper.categories and paper.published
        ],
        "Commonest words": ["the", "learning", "large language models", "state-of-the-art", ""],
    }


def scan(query: str) -> float:
    """Seconds that the baseline takes: it counts each word in every paper, already in memory."""
    from papers import rows

    words, papers, taken = query.lower().split(), rows.shared_papers(), 0.0
    while chunk := list(islice(papers, 10_000)):
        start = time.perf_counter()
        for paper in chunk:
            for text in (paper.title, " ".join(paper.authors), paper.abstract):
                lowered = text.lower()
                sum(lowered.count(word) for word in words)
        taken += time.perf_counter() - start
    return taken


def time_searching() -> None:
    from accounts.models import User
    from papers.corpus import current_corpus

    user, corpus = User.objects.get_or_create(username="benchmark")[0], current_corpus()
    rows = random.Random(0).choices(range(len(corpus.index)), k=QUERIES_A_KIND)
    baseline = scan("graph networks")
    print(f"\n| Search, 25 papers | Median ms | Slowest ms | × a scan ({baseline:.2f} s) |")
    print("|---|---|---|---|")
    for kind, queries in draw_queries(corpus.papers(corpus.index.keys[rows])).items():
        times = [seconds(corpus.search, query, user=user, limit=25) for query in queries]
        median = statistics.median(times)
        print(f"| {kind} | {median * 1e3:.1f} | {max(times) * 1e3:.1f} | {baseline / median:.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    files = parser.parse_args().files
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(DJANGO_SETTINGS_MODULE="whypaper.settings", WHYPAPER_DATA_DIR=folder)
        django.setup()
        time_writing(files)
        time_searching()


if __name__ == "__main__":
    main()
