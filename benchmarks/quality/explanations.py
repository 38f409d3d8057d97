"""What γ trades, how well LIME agrees with the exact breakdown, and how often why-not succeeds.

DATA is a data folder with indexed papers, and is copied. LISTS is reading-lists.jsonl.

Each reading list gives one feed of four random seeds, on the term model alone.
"""

import json
import math
import random
from heapq import nlargest
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from accounts.models import User
from benchmarks.tools.measuring import print_table
from benchmarks.tools.site import install
from feeds.breakdowns import break_down
from feeds.estimates import word_estimate
from feeds.lifecycle import TERMS_ALONE, create_feed
from feeds.rankings import Ranking
from feeds.why_not import why_not
from papers.lookup import find_papers
from ranking.words import term_name

GAMMAS = (0, 1, 2, 4, 8, math.inf)
WHY_NOT_RANKS = (50, 500, 5_000, 50_000)


def diversity(rankings: list[Ranking]) -> None:
    pages = [(ranking, ranking.page(25)[1]) for ranking in rankings]
    rows = []
    for gamma in GAMMAS:
        distinct, explained = [], []
        for ranking, page in pages:
            whys = ranking.why([item.paper for item in page], gamma)
            distinct.append(len({term.name for why in whys for term in why}))
            shown = [sum(term.value for term in why) for why in whys]
            explained.append(np.mean(np.divide(shown, [item.score for item in page])))
        rows.append([gamma, f"{np.mean(distinct):.1f}", f"{np.mean(explained):.0%}"])
    print_table(["γ", "Distinct terms on a page of 25", "Share of the score shown"], rows)


def lime_agreement(rankings: list[Ranking]) -> None:
    """A word's exact part is the sum of the contributions of the terms that need it."""
    found = []
    for ranking in rankings:
        paper = ranking.page(1, 9)[1][0].paper
        parts = break_down(ranking, paper).contributions
        estimate = {term_name(word): value for word, value in word_estimate(ranking, paper) or []}
        exact: dict[str, float] = {}
        for word in {*estimate, *(word for part in parts for word in part.name.split())}:
            exact[word] = sum(p.value for p in parts if {*p.name.split()} & {*word.split()})
        best = nlargest(5, estimate, key=estimate.__getitem__)
        exact_best = {
            piece for word in nlargest(5, exact, key=exact.__getitem__) for piece in word.split()
        }
        shared = np.mean([bool({*word.split()} & exact_best) for word in best])
        order = spearmanr(list(estimate.values()), [exact[word] for word in estimate]).statistic
        found.append([shared, order])
    shared, order = np.mean(found, axis=0)
    print_table(
        ["LIME's top 5 words among the exact top 5", "Rank correlation over its 12 words"],
        [[f"{shared:.0%}", f"{order:.2f}"]],
    )


def why_not_success(rankings: list[Ranking]) -> None:
    rows = []
    for rank in WHY_NOT_RANKS:
        answers = [why_not(each, each.page(1, rank - 1)[1][0].paper) for each in rankings]
        sizes = [len(answer.change_lines) for answer in answers if answer.change_lines]
        rows.append([f"{rank:,}", f"{len(sizes)} of {len(answers)}", f"{np.mean(sizes):.1f}"])
    print_table(["Why not, from rank", "Suggestion found", "Term changes in it"], rows)


def main(data: Path, lists: Path) -> None:
    install(data)
    user, draw, rankings = User.objects.create_user("benchmark"), random.Random(0), []
    for line in lists.read_text().splitlines():
        seeds = find_papers(draw.sample(json.loads(line)["papers"], 4), user)
        feed = create_feed(user, "", [seed.pk for seed in seeds], steering=TERMS_ALONE)
        rankings.append(Ranking(feed))
    for table in (diversity, lime_agreement, why_not_success):
        table(rankings)
