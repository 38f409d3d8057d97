"""One paper in one feed: every part of its score, and its place."""

from dataclasses import dataclass

from feeds.rankings import Ranking
from papers.models import Paper
from ranking.blending import rank_among
from ranking.meaning import closest_likes
from ranking.paper_sources import Community, Meaning, PaperSource
from ranking.scoring import Contribution, by_size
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
    vectors, row = ranking.corpus.vectors([paper.pk]), int(index.rows([paper.pk])[0])
    parts = [
        p for source in scorer.columns for p in scorer.feature_contributions(source, vectors)[0]
    ]
    if row >= 0:
        parts += paper_parts(ranking, paper, row)
    score = sum(part.value for part in parts)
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
    return Breakdown(score, rank, sorted(parts, key=by_size), left_out, mutes)


def paper_parts(ranking: Ranking, paper: Paper, row: int) -> list[Contribution]:
    """The parts from meaning and community, each named after the liked paper behind it."""
    values = ranking.scorer.blend.parts_at(row)
    return [
        Contribution(name, "", _label(ranking, source, paper.pk, values[name]), values[name])
        for name, source in ranking.scorer.sources.items()
        if values.get(name)
    ]


def _label(ranking: Ranking, source: PaperSource, key: int, value: float) -> str:
    def titled(like: int | None) -> str:
        papers = ranking.corpus.papers([like] if like else [])
        return f"“{papers[0]}”" if papers else "this feed's papers"

    match source:
        case Meaning(embeddings=embeddings):
            like = titled(closest_likes(embeddings, [key], ranking.revision.liked)[0])
            if value > 0:
                return f"Resembles {like}"
            return f"Further in meaning than its terms suggest; nearest to {like}"
        case Community(model=model):
            if like_key := model.saved_with[model.keys.index(key)]:
                return f"Other readers saved it with {titled(like_key)}"
            return "Other readers saved it"
