"""Searching over HTTP, by kind of query, at the usual size and at ten times that.

USUAL and TEN_TIMES are data folders with indexed papers, and are copied. Each search is made once,
and then again, when the server remembers its count.
"""

import random
import re
import statistics
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice, pairwise
from pathlib import Path
from string import ascii_lowercase

import numpy as np
from django.conf import settings

from accounts.models import User
from benchmarks.tools.client import Reader
from benchmarks.tools.measuring import in_own_process, print_table, seconds
from benchmarks.tools.site import install, serving
from papers.corpus import Corpus, current_corpus
from papers.models import Paper
from papers.rows import shared_papers

QUERIES_A_KIND = 40
DEEP = 1_000  # results before a deep page

Search = dict[str, object]  # the parameters of `GET papers/`
Times = list[list[float]]  # for each search, the seconds at first and again


def typed_queries(papers: Sequence[Paper]) -> dict[str, list[str]]:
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


def costly_searches(corpus: Corpus) -> dict[str, list[Search]]:
    """Those that match the most papers, from the commonest words and names of a sample."""
    papers = draw_papers(corpus, 5_000)
    titles = [re.findall(r"\w+", paper.title.lower()) for paper in papers]

    def commonest(items: Iterable[str]) -> list[str]:
        return [item for item, _ in Counter(items).most_common(QUERIES_A_KIND)]

    words = commonest(word for title in titles for word in title if len(word) > 4)
    pairs = commonest(f"{a} {b}" for t in titles for a, b in pairwise(t) if len(a) > 3 < len(b))
    families = commonest(name.split()[-1] for paper in papers for name in paper.authors)
    since = statistics.median_low(paper.published for paper in papers if paper.published)
    return {
        "A very common word": [{"q": each} for each in words],
        "Two common words": [{"q": each} for each in pairs],
        "A very common phrase": [{"q": f'"{each}"'} for each in pairs],
        "A very common family name": [{"q": f"author:{each}"} for each in families],
        "One letter": [{"q": each} for each in ascii_lowercase],
        "A very common word, in cs.LG": [{"q": each, "category": "cs.LG"} for each in words],
        "A very common word, in the later half": [{"q": each, "since": since} for each in words],
        f"A very common word, past {DEEP:,} results": [{"q": w, "offset": DEEP} for w in words],
    }


def draw_papers(corpus: Corpus, count: int) -> list[Paper]:
    rows = random.Random(0).choices(range(len(corpus.index)), k=count)
    return corpus.papers(corpus.index.keys[rows])


def scan(query: str) -> float:
    """Seconds that the baseline takes: it counts each word in every paper, already in memory."""
    words, papers, taken = query.lower().split(), shared_papers(), 0.0
    while chunk := list(islice(papers, 10_000)):
        start = time.perf_counter()
        for paper in chunk:
            for text in (paper.title, " ".join(paper.authors), paper.abstract):
                lowered = text.lower()
                sum(lowered.count(word) for word in words)
        taken += time.perf_counter() - start
    return taken


def measure(data: Path) -> tuple[int, dict[str, Times]]:
    """The number of papers, and each kind's times."""
    install(data)
    corpus = current_corpus()
    typed = typed_queries(draw_papers(corpus, QUERIES_A_KIND))
    kinds: dict[str, list[Search]] = {kind: [{"q": q} for q in typed[kind]] for kind in typed}
    times = {"Baseline: a scan in memory": [[scan("graph networks")] * 2]}
    for path in settings.INDEX_DIR.glob("*/search/*"):
        path.read_bytes()  # into the system's cache, as on a site that is in use
    with serving() as address:
        api = Reader(address, User.objects.create_user("benchmark")).api
        for kind, searches in (kinds | costly_searches(corpus)).items():
            times[kind] = [
                [seconds(api, "papers/", limit=25, **each) for _ in range(2)] for each in searches
            ]
    return len(corpus.index), times


def main(usual: Path, ten_times: Path) -> None:
    (few, small), (many, large) = (in_own_process(measure, each) for each in (usual, ten_times))
    rows = []
    for kind in small:
        before, after = (1000 * np.array(each[kind]) for each in (small, large))
        cells = []
        for ms, ten_times_ms in zip(np.median(before, 0), np.median(after, 0), strict=True):
            cells += [f"{ms:,.1f}", f"{ten_times_ms:,.1f}", f"{ten_times_ms / ms:.1f}×"]
        rows.append([kind, *cells, f"{before.max():,.0f} and {after.max():,.0f}"])
    sizes = [f"{few:,} papers", f"{many:,}", "Ratio"]
    print_table(
        ["Median ms of `GET papers/`", *sizes, f"Again: {sizes[0]}", *sizes[1:], "Slowest"], rows
    )
