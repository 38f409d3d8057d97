"""“Help it learn”: what to ask the reader about next."""

from typing import NamedTuple

from explanations.standings import Standing
from feeds.rankings import Ranking
from papers.models import Paper
from ranking.teaching import CONTENDERS, papers_to_rate, terms_to_rate

PAPER_COUNT, TERM_COUNT = 5, 8


class Questions(NamedTuple):
    papers: list[Paper]
    terms: list[Standing]


def questions(ranking: Ranking) -> Questions:
    scorer, revision, listed = ranking.scorer, ranking.revision, ranking.scores()
    rated = ranking.corpus.vectors(sorted(revision.liked + revision.disliked)[-CONTENDERS:])
    rows = papers_to_rate(scorer, listed, rated, PAPER_COUNT)
    names = terms_to_rate(scorer, listed, rated, TERM_COUNT)
    return Questions(
        ranking.corpus.papers(ranking.index.keys[rows].tolist()),
        list(map(ranking.standings().of, names)),
    )
