"""Ranking quality on public reading lists, beside the baseline and Scholar Inbox's recipe.

LISTS is reading-lists.jsonl, and PAPERS are arXiv snapshot files. --cache keeps the peers' rankings
and the embeddings for the next run. --semantic takes a model, such as Xenova/all-MiniLM-L6-v2,
which --offline does not download. --table picks from seeds, dislikes, more-dislikes, library,
topics and reader.

Intervals are 95%, from a paired bootstrap over lists. docs/ranking.md describes the scenarios.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.quality.cases.lists import ReadingList, read_lists, read_papers
from benchmarks.quality.cases.peers import Peers
from benchmarks.quality.cases.ranker import Meaning
from benchmarks.quality.cases.scenarios import Results, Scenarios
from benchmarks.tools.baseline import Baseline
from benchmarks.tools.measuring import print_table
from benchmarks.tools.site import scratch_folder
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


def compare(table: Table, scenarios: Scenarios) -> None:
    lists = scenarios.lists
    cases = [
        [table.scenario(scenarios, wanted, papers) for papers in wanted.shuffles(table.draws)]
        for wanted in lists
    ]
    by_list = np.array([[list(case.values()) for case in draws] for draws in cases]).mean(axis=1)
    held_out = np.array([wanted.held_out for wanted in lists])
    parts = {"tuning": by_list[~held_out], "held-out": by_list[held_out], "in all": by_list}
    print_table(
        [table.title, *(f"{len(part)} lists {name}" for name, part in parts.items())],
        (
            [method, *(_cell(part, place) for part in parts.values())]
            for place, method in enumerate(cases[0][0])
        ),
    )


def _cell(results: np.ndarray, place: int) -> str:
    mean = f"{results[:, place].mean():.3f}"
    return f"{mean}, {paired_ratio(results[:, place], results[:, 0])}" if place else mean


def main(
    lists: Path,
    papers: list[Path],
    cache: Path | None = None,
    semantic: str = "",
    offline: bool = False,
    table: list[str] | None = None,
) -> None:
    tables, raw = [TABLES[name] for name in table or TABLES], read_papers(papers)
    documents = [
        paper._replace(
            title=readable(paper.title),
            abstract=readable(paper.abstract),
            authors=[readable(name) for name in paper.authors],
        )
        for paper in raw.values()
    ]
    build_index(folder := scratch_folder(), documents)
    cache = cache or scratch_folder()
    cache.mkdir(parents=True, exist_ok=True)
    meaning = None
    if semantic:
        store = Embeddings(cache / f"{semantic.strip('/').replace('/', '-')}.embeddings")
        meaning = Meaning(Encoder(semantic, offline=offline), store, documents)
    peers = Peers(lambda: Baseline.build(raw.values()), cache)
    scenarios = Scenarios(Index(folder), peers, meaning, read_lists(lists, list(raw)))
    for each in tables:
        compare(each, scenarios)
