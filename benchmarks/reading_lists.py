"""Ranking quality on public reading lists, beside the baseline and Scholar Inbox's recipe.

    python -m benchmarks.reading_lists LISTS.jsonl PAPERS.jsonl.gz... [--cache FOLDER]

Intervals are 95%, from a paired bootstrap over lists. docs/ranking.md describes the scenarios.
"""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from benchmarks.baseline import Baseline
from benchmarks.lists import ReadingList, read_lists, read_papers
from benchmarks.peers import Peers
from benchmarks.ranker import Meaning
from benchmarks.scenarios import Results, Scenarios
from papers.latex import readable
from ranking.building import build_index
from ranking.embeddings import Embeddings
from ranking.encoder import Encoder
from ranking.index import Index
from ranking.metrics import paired_ratio


class Table(NamedTuple):
    title: str
    scenario: Callable[[Scenarios, ReadingList, np.ndarray], Results]
    draws: int


TABLES = {
    "seeds": Table("nDCG@20 from four seeds", Scenarios.four_seeds, 3),
    "dislikes": Table("nDCG@20, top 10 rated", partial(Scenarios.dislikes, rated=10), 20),
    "more-dislikes": Table("nDCG@20, top 30 rated", partial(Scenarios.dislikes, rated=30), 20),
    "library": Table("nDCG@20 from half of a list", Scenarios.library, 1),
    "topics": Table("Two-topic feeds with both in the top 20", Scenarios.two_topics, 1),
    "reader": Table("nDCG@20 after the simulated reader", Scenarios.reader, 3),
}


def print_table(table: Table, scenarios: Scenarios) -> None:
    lists = scenarios.lists
    cases = [
        [table.scenario(scenarios, wanted, papers) for papers in wanted.shuffles(table.draws)]
        for wanted in lists
    ]
    by_list = np.array([[list(case.values()) for case in draws] for draws in cases]).mean(axis=1)
    held_out = np.array([wanted.held_out for wanted in lists])
    parts = {"tuning": by_list[~held_out], "held-out": by_list[held_out], "in all": by_list}
    print(f"| {table.title} |", *(f"{len(part)} lists {name} |" for name, part in parts.items()))
    print("|---" * (len(parts) + 1) + "|")
    for place, method in enumerate(cases[0][0]):
        print(f"| {method} |", *(f"{_cell(part, place)} |" for part in parts.values()))
    print(flush=True)


def _cell(results: np.ndarray, place: int) -> str:
    mean = f"{results[:, place].mean():.3f}"
    return f"{mean}, {paired_ratio(results[:, place], results[:, 0])}" if place else mean


def prepare(options: argparse.Namespace, scratch: Path) -> Scenarios:
    papers = read_papers(options.papers)
    documents = [
        paper._replace(
            title=readable(paper.title),
            abstract=readable(paper.abstract),
            authors=[readable(name) for name in paper.authors],
        )
        for paper in papers.values()
    ]
    build_index(scratch / "index", documents)
    cache = options.cache or scratch
    cache.mkdir(parents=True, exist_ok=True)
    meaning = None
    if options.semantic:
        store = Embeddings(cache / f"{options.semantic.strip('/').replace('/', '-')}.embeddings")
        meaning = Meaning(Encoder(options.semantic, offline=options.offline), store, documents)
    peers = Peers(lambda: Baseline.build(papers.values()), cache)
    lists = read_lists(options.lists, list(papers))
    return Scenarios(Index(scratch / "index"), peers, meaning, lists)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lists", type=Path)
    parser.add_argument("papers", type=Path, nargs="+")
    parser.add_argument("--cache", type=Path, help="keeps peers' rankings and embeddings")
    parser.add_argument("--semantic", metavar="MODEL", help="such as Xenova/all-MiniLM-L6-v2")
    parser.add_argument("--offline", action="store_true", help="do not download the model")
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=list(TABLES))
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        scenarios = prepare(options, Path(scratch))
        for name in options.tables:
            print_table(TABLES[name], scenarios)


if __name__ == "__main__":
    main()
