"""One paper in one feed: every part of its score, and its place."""

from dataclasses import dataclass

from feeds.rankings import Ranking
from papers.models import Paper
from ranking.blending import rank_among
from ranking.scoring import Contribution
from ranking.steering import MUTE, Handle


@dataclass(frozen=True)
class Breakdown:
    score: float
    # For a paper that the feed leaves out, the rank that its score would give it.
    rank: int
    contributions: list[Contribution]
    left_out: str  # "rated", "muted", "unindexed" or ""
    mutes: list[Handle]


def break_down(ranking: Ranking, paper: Paper) -> Breakdown:
    scorer, index = ranking.scorer, ranking.index
    vectors = ranking.corpus.vectors([paper.pk])
    contributions = scorer.breakdown(vectors)
    score = sum(part.value for part in contributions)
    row = int(index.rows([paper.pk])[0])
    mutes = [
        handle
        for handle in scorer.steering
        if handle.kind == MUTE
        and index.spaces[handle.source].column(handle.name) in vectors[handle.source].indices
    ]
    if row < 0:
        rated = paper.pk in ranking.revision.liked + ranking.revision.disliked
        rank = rank_among(ranking.scores(), score)
    else:
        rated = row in ranking.rated_rows
        rank = rank_among(ranking.scores(), scorer.scores[row], row)
    left_out = "rated" if rated else "unindexed" if row < 0 else "muted" if mutes else ""
    return Breakdown(score, rank, contributions, left_out, mutes)
