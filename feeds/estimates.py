"""The LIME estimate of the words that carry a paper's score."""

from feeds.rankings import Ranking
from papers.models import Paper
from ranking.word_estimate import estimate_words


def word_estimate(ranking: Ranking, paper: Paper) -> list[tuple[str, float]] | None:
    scorer = ranking.scorer
    return estimate_words(
        paper.document(), lambda variants: scorer.score_vectors(scorer.index.vectorise(variants))
    )
