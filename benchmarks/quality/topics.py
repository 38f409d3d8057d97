"""How well a mixture of reading lists is split into those lists again.

DATA is a data folder with indexed papers, and is copied. LISTS is reading-lists.jsonl.

Purity is the share of papers in a topic that is mostly their own list. The adjusted Rand index
also counts against splitting a list, which may well have several topics. The constants in
`ranking.clustering` were chosen on the first, third, fifth… lists; this uses the others.
"""

import random
from pathlib import Path

import numpy as np
import orjson
from sklearn.metrics import adjusted_rand_score

from benchmarks.tools.measuring import print_table
from benchmarks.tools.site import install
from papers.corpus import current_corpus
from papers.lookup import find_papers
from ranking.clustering import find_topics
from ranking.index import Index

MIXTURES = 40


def judged(index: Index, lists: list[list[int]]) -> tuple[float, float, float]:
    origins = {key: number for number, keys in enumerate(lists) for key in keys}
    truth = np.array(list(origins.values()))
    topics = find_topics(index.vectors_at(index.rows(list(origins)))["terms"])
    found = np.full(len(truth), -1)
    for number, rows in enumerate(topics):
        found[rows] = number
    purity = sum(np.bincount(truth[rows]).max() for rows in topics) / len(truth)
    return len(topics), purity, adjusted_rand_score(truth, found)


def main(data: Path, lists: Path) -> None:
    install(data)
    lines = lists.read_bytes().splitlines()[1::2]
    keys = [[p.pk for p in find_papers(orjson.loads(line)["papers"], None)] for line in lines]
    index, draw, table = current_corpus().index, random.Random(0).sample, []
    for count in (1, 2, 3, 5, 8):
        means = np.mean([judged(index, draw(keys, count)) for _ in range(MIXTURES)], axis=0)
        table.append([count, *(f"{mean:.2f}" for mean in means)])
    print_table(["Lists mixed", "Topics found", "Purity", "Adjusted Rand index"], table)
