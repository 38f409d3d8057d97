"""How fast a feed answers, in process and over HTTP, beside the baseline in the same run.

DATA is a data folder with indexed papers, and is copied. Each feed's seeds are a random paper and
three of its neighbours. Every timed refresh applies a new like, so it learns and ranks afresh.
The rows with every source on need the extra `semantic`.
"""

import os
import random
import statistics
from collections import defaultdict
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np
from django.conf import settings
from threadpoolctl import threadpool_limits

from accounts.models import User
from benchmarks.tools.baseline import Baseline
from benchmarks.tools.client import Reader
from benchmarks.tools.measuring import median_ms, print_table, seconds
from benchmarks.tools.site import install, serving
from feeds.learning import learn_features
from feeds.models import SavedPaper
from feeds.similar import similar_paper_ids
from papers import meaning
from papers.corpus import current_corpus
from papers.rows import shared_papers
from ranking.blending import best_rows
from ranking.scoring import Scorer

ROUNDS = 4
EMBEDDING_WIDTH, SHARERS, SAVES_EACH = 384, 500, 40
Times = dict[str, list[float]]


def main(data: Path, feeds: int = 12, baseline: bool = True) -> None:
    install(data)
    with threadpool_limits(1):
        times = measure(feeds, baseline)
    base = median_ms(times["Baseline: retrain and rank"]) if baseline else None
    print_table(
        ["", "Median ms", "90th percentile", "Baseline ÷ median"],
        (
            [
                name,
                f"{median_ms(found):.1f}",
                f"{1000 * statistics.quantiles(found, n=10, method='inclusive')[-1]:.1f}",
                f"{base / median_ms(found):.0f}×" if base else "",
            ]
            for name, found in times.items()
            if found
        ),
    )


def measure(feed_count: int, with_baseline: bool) -> Times:
    corpus = current_corpus()
    times: Times = defaultdict(list)
    baseline = with_baseline and Baseline.build(paper.document() for paper in shared_papers())
    starts = corpus.papers(random.Random(0).sample(corpus.index.keys.tolist(), feed_count))

    def retrain_and_rank(seeds: list[int]) -> None:
        best_rows(Scorer(corpus.index, learn_features(corpus, seeds, [])).scores, 25)

    user = User.objects.create_user("benchmark")
    neighbours = [similar_paper_ids(corpus, [start], count=250) for start in starts]
    with serving() as address:
        for start, near in zip(starts, neighbours, strict=True):
            seeds = [start.pk, *near[:3]]
            if baseline:
                rows = corpus.index.rows(seeds)
                times["Baseline: retrain and rank"].append(seconds(baseline.rank, rows))
            times["In process: retrain and rank"].append(seconds(retrain_and_rank, seeds))
            time_feed(Reader(address, user), seeds, near[3:], start.title, times)
    turn_every_source_on(corpus.index.keys, neighbours)
    with serving() as address:
        again: Times = defaultdict(list)
        for start, near in zip(starts, neighbours, strict=True):
            parts = time_feed(Reader(address, user), near[:4], near[4:], start.title, again)
            assert {"meaning", "community"} <= parts
    return times | {f"{name}, every source": again[name] for name in again if "refresh" in name}


def turn_every_source_on(keys: np.ndarray, neighbours: list[list[int]]) -> None:
    """Only time is measured, so every paper's embedding is random and the readers are made up."""
    os.environ["WHYPAPER_MEANING_MODEL"] = settings.MEANING_MODEL = "random-vectors"
    draw = np.random.default_rng(0)
    for some in np.array_split(keys, 100):
        vectors = draw.standard_normal((len(some), EMBEDDING_WIDTH), np.float32)
        meaning.embeddings().write(some, vectors / np.linalg.norm(vectors, axis=1, keepdims=True))
    for number, near in zip(range(SHARERS), cycle(neighbours)):
        sharer = User.objects.create(username=f"sharer{number}", shares_saves=True)
        saved = draw.permutation(near)[:SAVES_EACH].tolist()
        SavedPaper.objects.bulk_create(SavedPaper(owner=sharer, paper_id=key) for key in saved)
    os.sync()


def time_feed(
    reader: Reader, seeds: list[int], others: list[int], title: str, times: Times
) -> set[str]:
    """Returns the sources that the feed used."""
    base = f"feeds/{reader.api('feeds/', {'name': 'Timed', 'seeds': seeds})['id']}/"

    def timed(name: str, action: Callable[..., object], *arguments: Any, **options: Any) -> None:
        times[name].append(seconds(action, *arguments, **options))

    def rate(rating: str) -> None:
        reader.api(f"{base}ratings/", {"paper": others.pop(0), "rating": rating})

    def refresh_api() -> None:
        reader.api(f"{base}refresh/", {})
        reader.api(f"{base}papers/", limit=25)

    def refresh_page(**query: Any) -> None:
        reader.page(f"/{base}refresh/", {})
        reader.page(f"/{base}", **query)

    def refreshes(label: str) -> None:
        for _ in range(ROUNDS):
            rate("like")
            timed(f"API: refresh and 25 explained papers{label}", refresh_api)
            rate("like")
            timed(f"Page: refresh and 25 papers{label}", refresh_page)

    reader.page(f"/{base}")
    terms = [term["term"] for term in reader.api(f"{base}terms/")["results"]]
    refreshes("")
    for round_, term in enumerate(terms[1 : ROUNDS + 1]):
        rate("like")
        timed("Page: the same with all explanations open", refresh_page, why="all")
        typed = " ".join(title.split()[: round_ + 1])[:-1]
        timed("API: search", reader.api, "papers/", q=typed)
        timed("Page: search as you type", reader.page, "/papers/", htmx=True, q=typed)
        timed("API: term search", reader.api, f"{base}terms/", q=term[: round_ + 2])
        timed("Page: term search", reader.page, f"/{base}terms/", q=term[: round_ + 2])
        for act, steps in (("minus", -1), ("plus", 1)):
            timed(f"API: {act}", reader.api, f"{base}terms/adjust/", {"term": term, "steps": steps})
            form = {"term": term, "source": "terms", "act": act}
            timed(f"Page: {act}", reader.page, f"/{base}annotate/", form)
    for rating in ["like"] * (100 - len(seeds) - 3 * ROUNDS) + ["dislike"] * 50:
        rate(rating)
    refreshes(", 100 likes and 50 dislikes")
    return set(reader.api(f"{base}papers/")["results"][0]["parts"])
