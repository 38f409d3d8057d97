"""Inputs that are made from the papers of the corpus."""

from dataclasses import replace
from itertools import cycle

import numpy as np

from papers.corpus import current_corpus
from papers.records import Record


def library(size: int) -> list[Record]:
    """Every second record is altered, so that it matches nothing and has to be stored."""
    corpus = current_corpus()
    keys = np.random.default_rng(size).permutation(corpus.index.keys)[:size]
    records = [paper.record() for paper in corpus.papers(keys)]
    records[::2] = [
        replace(each, title=f"Revisiting {each.title}", arxiv_id="", doi="", url="")
        for each in records[::2]
    ]
    return records


def new_on_arxiv(count: int) -> list[Record]:
    """Papers in cs.LG that the corpus does not have."""
    corpus = current_corpus()
    return [
        replace(
            paper.record(),
            title=f"{paper.title} {number}",
            categories=("cs.LG",),
            arxiv_id=f"2501.{70_000 + number}",
            doi="",
        )
        for number, paper in zip(range(count), cycle(corpus.papers(corpus.index.keys[:count])))
    ]
