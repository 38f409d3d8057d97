"""Which of a feed's papers are worth telling its reader about, and why."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from django.conf import settings

from feeds.rankings import Ranking
from papers.models import Paper
from papers.text import one_line
from ranking.blending import LEFT_OUT, best_rows
from ranking.folding import author_name
from ranking.steering import RATING, tenths

# A paper must be among the feed's best in the whole corpus, and close to its terms besides:
# a corpus with nothing on the topic still has a best few, which share a word or two with it.
BEST_SHARE, FEWEST_BEST = 0.02, 100
LEAST_COSINE = 0.15


@dataclass(frozen=True)
class Item:
    """A paper as mail and Atom show it."""

    paper: Paper
    title: str
    byline: str
    abstract: str
    why: list[str]

    @property
    def page(self) -> str:
        return f"{settings.SITE_URL}/papers/{self.paper.pk}/"

    @property
    def link(self) -> str:
        return self.paper.link or self.page


def worthy_scores(ranking: Ranking) -> np.ndarray:
    """The feed's scores, with LEFT_OUT for every paper that would only be filler."""
    scores, scorer = ranking.scores(), ranking.scorer
    close = np.zeros(len(scores), bool)
    if "terms" in scorer.columns:
        _, weights = scorer.columns["terms"]
        close = scorer.blend.parts["terms"] >= LEAST_COSINE * np.linalg.norm(weights[weights > 0])
    for name in _followed_authors(ranking):
        close[scorer.rows_with("authors", name)] = True
    best = best_rows(scores, max(int(len(scores) * BEST_SHARE), FEWEST_BEST))
    best = best[close[best] & (scores[best] > 0)]
    worthy = np.full_like(scores, LEFT_OUT)
    worthy[best] = scores[best]
    return worthy


def best_after(ranking: Ranking, scores: np.ndarray, newest_seen: int, count: int) -> np.ndarray:
    """The best rows of the papers that arrived after the one with this id."""
    first = ranking.index.first_row_after(newest_seen)
    return first + best_rows(scores[first:], count)


def explained(ranking: Ranking, keys: Sequence[int]) -> list[Item]:
    papers, followed = ranking.corpus.papers(keys), _followed_authors(ranking)
    items = []
    for paper, terms in zip(papers, ranking.why(papers, settings.LOCAL_GAMMA), strict=True):
        authors = [name for name in paper.authors if followed and author_name(name) in followed]
        why = [one_line(label) for label in (*(term.label for term in terms), *authors)]
        byline = one_line(paper.byline)
        items.append(Item(paper, one_line(paper.title), byline, one_line(paper.abstract), why))
    return items


def _followed_authors(ranking: Ranking) -> set[str]:
    """Those whom the reader has rated, and not downwards."""
    learned = ranking.scorer.model.weights.get("authors", {})
    return {
        name
        for (kind, source, name), rating in ranking.revision.steering.items()
        if (kind, source) == (RATING, "authors")
        and rating >= max(tenths(learned.get(name, 0.0)), 1)
    }
