"""What is behind a researcher's card: their interests, the evidence and their co-authors."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from advisors.cards import Card, cards_for
from advisors.finder import Finder, Weights
from advisors.keywords import Keyword, keyword_at
from advisors.models import Pick
from advisors.naming import handle_of
from papers.models import Paper
from ranking.sparse import entries
from ranking.words import term_name

INTERESTS, EVIDENCE = 12, 6


class Evidence(NamedTuple):
    paper: Paper
    keyword: str  # the label of the keyword that it speaks for most; "" if it is just recent


class CoAuthor(NamedTuple):
    handle: str
    name: str
    papers: int


class Details(NamedTuple):
    card: Card
    interests: list[tuple[Keyword, bool]]  # and whether each is in the profile
    evidence: list[Evidence]
    co_authors: list[CoAuthor]


def details_of(
    finder: Finder, weights: Weights, person: int, picks: Sequence[Pick] = ()
) -> Details:
    graph = finder.graph
    [card] = cards_for(finder, [finder.match(weights, person)], picks)
    partners, shared = entries(graph.co_authors, person)
    co_authors = [
        CoAuthor(handle_of(graph.bylines(other)), graph.label(other), int(count))
        for other, count in zip(partners.tolist(), shared, strict=True)
    ]
    return Details(
        card, _interests(finder, weights, card), _evidence(finder, weights, person), co_authors
    )


def _interests(finder: Finder, weights: Weights, card: Card) -> list[tuple[Keyword, bool]]:
    """Those that the directory lists, the profile's that they come back to, and their strongest."""
    graph = finder.graph
    listed = [Keyword(term_name(k), k) for k in card.member.keyword_list] if card.member else []
    used = graph.terms.by_row[entries(graph.bodies, card.person)[0]].indices
    shared = [k for k in weights if np.count_nonzero(used == graph.terms.column(k.name)) > 1]
    strongest = [keyword_at(graph, column) for column in graph.interests_of(card.person, INTERESTS)]
    by_name = {keyword.name: keyword for keyword in [*listed, *shared, *strongest]}
    own = {keyword.name for keyword in weights}
    return [(keyword, name in own) for name, keyword in by_name.items()]


def _evidence(finder: Finder, weights: Weights, person: int) -> list[Evidence]:
    """The papers that add most to the score or, if none adds anything, the latest."""
    graph, keywords = finder.graph, list(weights)
    rows, credit = entries(graph.bodies, person)
    vectors = graph.terms.by_row[rows].toarray()
    texts = [finder.text(keyword) for keyword in keywords]
    parts = np.array([vectors[:, text.columns] @ text.values for text in texts])
    parts = parts.reshape(len(keywords), len(rows)) * credit * np.c_[list(weights.values())]
    totals = parts.sum(0)
    best = [at for at in np.argsort(-totals)[:EVIDENCE] if totals[at] > totals.max() / 5]
    reasons = {rows[at]: keywords[parts[:, at].argmax()].label for at in best}
    reasons = reasons or dict.fromkeys(graph.papers(person)[:EVIDENCE], "")
    by_key = {int(graph.index.keys[row]): reason for row, reason in reasons.items()}
    return [Evidence(paper, by_key[paper.pk]) for paper in finder.atlas.corpus.papers(by_key)]
