"""How a page of a feed differs between two revisions: after a refresh, or in a preview of one."""

from dataclasses import dataclass

from feeds.history import describe
from feeds.rankings import Filter, Ranking, Recommendation
from feeds.revisions import draft_refresh
from ranking.blending import best_rows

PREVIEW_SIZE = 25


def moves_since_previous(
    ranking: Ranking, shown: list[Recommendation], only: Filter
) -> dict[int, int | None]:
    """Places gained by each shown paper, by id; None if it had not been this high before."""
    feed, latest = ranking.feed, ranking.revision
    if not shown or latest.number == 1:
        return {}
    before = Ranking(feed, feed.revisions.get(number=latest.number - 1), ranking.corpus)
    keys = ranking.index.keys[best_rows(before.scores(only), shown[-1].rank)].tolist()
    ranks = {key: rank for rank, key in enumerate(keys, 1)}
    return {
        item.paper.pk: ranks[item.paper.pk] - item.rank if item.paper.pk in ranks else None
        for item in shown
    }


@dataclass(frozen=True)
class Preview:
    """What Refresh would do to the top of the feed. Each paper has its rank in its own list."""

    changes: list[str]
    entering: list[Recommendation]
    leaving: list[Recommendation]


def preview(ranking: Ranking, only: Filter) -> Preview:
    refreshed = Ranking(ranking.feed, draft_refresh(ranking.feed), ranking.corpus)
    now, then = (version.page(PREVIEW_SIZE, only=only)[1] for version in (ranking, refreshed))
    both = {item.paper.pk for item in now} & {item.paper.pk for item in then}
    return Preview(
        changes=describe(ranking.feed, [refreshed.revision])[0].changes,
        entering=[item for item in then if item.paper.pk not in both],
        leaving=[item for item in now if item.paper.pk not in both],
    )
