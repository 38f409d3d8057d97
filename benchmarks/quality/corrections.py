"""Whether five actions take an unwanted subtopic out of a feed, and keep its topic.

DATA is a data folder with indexed papers, and is copied. --titles prints each final top 20.

A paper counts as being about something if its title or abstract matches that pattern. The reader
follows one policy. While more than 2 of the top 20 are unwanted: mute the term, of those on show
that match the unwanted pattern, that most of them have. Then, while fewer than 18 are on the
topic: dislike the highest paper that is not. Refreshes are not counted as actions.
"""

import re
from pathlib import Path
from typing import NamedTuple

from accounts.models import User
from benchmarks.tools.measuring import print_table
from benchmarks.tools.site import install
from feeds import feedback
from feeds.lifecycle import create_feed
from feeds.rankings import Ranking
from feeds.revisions import refresh
from papers.corpus import current_corpus
from papers.lookup import find_papers

ACTIONS, TOP, MOST_UNWANTED, FEWEST_WANTED = 5, 20, 2, 18


class Case(NamedTuple):
    name: str
    seeds: str  # arXiv ids, or a search whose first four results are taken
    wanted: str
    unwanted: str


CASES = [
    Case(
        "Misinformation, without COVID and health",
        "2507.01481 2507.09055 2608.15689 2608.15691",
        r"misinform|disinform|fake news|rumou?r|fact-?check|false (information|news|claim)",
        r"covid|pandemic|health|vaccin|medical|disease|epidemi",
    ),
    Case(
        "Federated learning, without medicine",
        "federated learning medical",
        r"federated",
        r"medic|health|clinic|hospital|patient|disease",
    ),
    Case(
        "Jailbreaks, without images",
        "jailbreak vision-language",
        r"jailbreak",
        r"vision|visual|image|multi-?modal|\b(l?vlm|mllm)",
    ),
    Case(
        "Anomaly detection, without video",
        "video anomaly detection",
        r"anomal",
        r"video|surveillance|\bvad\b",
    ),
    Case(
        "RAG, without graphs",
        "knowledge graph retrieval-augmented generation",
        r"\brag\b|retrieval.augmented",
        r"graph|\bkgs?\b",
    ),
    Case(
        "Gaussian splatting, without driving",
        "gaussian splatting driving",
        r"gaussian|splat",
        r"driving|street|urban|vehicle|lidar",
    ),
]


def correct(case: Case, user: User, titles: bool) -> list[object]:
    if case.seeds[0].isdigit():
        seeds = find_papers(case.seeds.split(), user)
    else:
        seeds = current_corpus().search(case.seeds, user=user, limit=4).papers
    feed = create_feed(user, case.name, [seed.pk for seed in seeds])
    actions: list[str] = []
    offered: list[str] = []
    counts = []
    while True:
        ranking = Ranking(feed)
        top, terms = [item.paper for item in ranking.page(TOP)[1]], ranking.standings()
        unwanted = [p for p in top if re.search(case.unwanted, f"{p} {p.abstract}", re.I)]
        strays = [p for p in top if not re.search(case.wanted, f"{p} {p.abstract}", re.I)]
        counts.append(f"{len(unwanted)} / {TOP - len(strays)}")
        has = ranking.corpus.vectors([paper.pk for paper in unwanted])["terms"].indices
        reach = {
            name: int((has == terms.space.column(name)).sum())
            for name in [*terms.top(), *offered]
            if re.search(case.unwanted, name)
        }
        if len(actions) == ACTIONS:
            break
        if len(unwanted) > MOST_UNWANTED and any(reach.values()):
            muted = feedback.mute(feed, max(reach, key=reach.__getitem__), True)
            offered += [term.name for term in terms.companions_of(muted)]
            actions.append(f"mute {muted.label}")
        elif TOP - len(strays) < FEWEST_WANTED:
            feedback.rate(feed, strays[0], "dislike")
            actions.append("dislike")
        else:
            break
        refresh(feed)
    if titles:
        print(case.name, *top, sep="\n  ")
    return [case.name, counts[0], counts[-1], ", ".join(actions)]


def main(data: Path, titles: bool = False) -> None:
    install(data)
    user = User.objects.create_user("benchmark")
    rows = [correct(case, user, titles) for case in CASES]
    print_table(["Feed", "Unwanted / on topic, before", "After", "Actions"], rows)
