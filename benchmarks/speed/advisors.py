"""The time to build the advisors' graph, and to answer the page and the API over HTTP.

DATA is a data folder with indexed papers, and is copied. The baseline takes about a minute.
"""

import random
import shutil
import statistics
from collections import defaultdict
from pathlib import Path

from accounts.models import User
from advisors import graphs
from advisors.finder import Finder
from benchmarks.tools.baseline import Baseline
from benchmarks.tools.client import Reader
from benchmarks.tools.measuring import cost, median_ms, print_table, seconds
from benchmarks.tools.site import install, serving
from papers import rows
from papers.corpus import current_corpus

PROFILES, KEYWORDS = 12, 5


def building(with_baseline: bool) -> None:
    corpus = current_corpus()
    shutil.rmtree(graphs.root(), ignore_errors=True)
    own = cost(graphs.update_graph, corpus).cpu_seconds
    table = [
        [f"Graph of {graphs.update_graph(corpus).researchers:,} researchers", f"{own:.1f}", ""]
    ]
    if with_baseline:
        documents = [paper.document() for paper in rows.shared_papers()]
        theirs = cost(Baseline.build, documents).cpu_seconds
        table.append(["The baseline's index", f"{theirs:.1f}", f"{theirs / own:.0f}×"])
    print_table([f"Building on {len(corpus.index):,} papers", "CPU seconds", "Ratio"], table)


def answering() -> None:
    draw, times = random.Random(0), defaultdict(list)
    keywords = Finder().recommended({}, 600)
    draw.shuffle(keywords)
    with serving() as address:
        reader = Reader(address, User.objects.create_user("advisor-benchmark"))

        def page(name: str, path: str, form: object = None, **query: str) -> None:
            times[name].append(seconds(reader.page, f"/advisors/{path}", form, True, **query))

        for _ in range(PROFILES):
            reader.page("/advisors/")
            chosen = [keywords.pop() for _ in range(KEYWORDS)]
            for name, label in chosen:
                for length in (1, 3, 6):
                    page("A suggestion", "suggest/", keyword=label[:length])
                page("Adding a keyword that is new to the server", "add/", {"keyword": label})
                page("A slider move", "weigh/", {"keyword": name, "weight": draw.randint(1, 10)})
            page("The whole page", "")
            body = {"keywords": [{"keyword": each.label} for each in chosen]}
            times["POST advisors/rank/"].append(seconds(reader.api, "advisors/rank/", body))
            best = reader.api("advisors/rank/", body)["results"][0]["id"]
            page("An advisor's details", "details/", advisor=best)
            page("What is this?", "about/", keyword=keywords.pop().label)
            for name, _ in chosen:
                reader.page("/advisors/remove/", {"keyword": name}, True)
        for _, label in keywords[:100]:
            reader.page("/advisors/add/", {"keyword": label}, True)
        for name, _ in keywords[:20]:
            page("A slider move among 100 keywords", "weigh/", {"keyword": name, "weight": 9})
    print_table(
        ["Over HTTP", "Median ms", "90th percentile"],
        [
            [name, f"{median_ms(own):.1f}", f"{1000 * statistics.quantiles(own, n=10)[-1]:.1f}"]
            for name, own in times.items()
        ],
    )


def main(data: Path, baseline: bool = True) -> None:
    install(data)
    building(baseline)
    answering()
