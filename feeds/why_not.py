"""Why a paper is not near the top of a feed, and what would bring it there."""

from dataclasses import dataclass

from common.errors import Refusal
from explanations.standings import Standing, label_of
from feeds.breakdowns import Breakdown, break_down
from feeds.feedback import keep_in_vocabulary
from feeds.history import describe_steering
from feeds.models import Feed, Revision
from feeds.rankings import Ranking
from feeds.revisions import locked, steer
from papers.models import Paper
from ranking.local_terms import distinct_names
from ranking.scoring import Contribution
from ranking.steering import RATING, Changes, Handle, with_changes
from ranking.why_not import term_changes

TOP = 20
MOST_LACKING = 6


@dataclass(frozen=True)
class WhyNot:
    breakdown: Breakdown
    against: list[Contribution]
    lacks: list[Standing]
    # Empty if the paper is in the top already; None if no small set of changes was found.
    change_lines: list[str] | None


def why_not(ranking: Ranking, paper: Paper) -> WhyNot:
    breakdown, terms = break_down(ranking, paper), ranking.standings()
    has = {terms.space.names[c] for c in ranking.corpus.vectors([paper.pk])["terms"].indices}
    lacks = distinct_names((name for name in terms.in_favour() if name not in has), MOST_LACKING)
    changes = _suggestion(ranking, paper, breakdown)
    return WhyNot(
        breakdown,
        against=[part for part in reversed(breakdown.contributions) if part.value < 0],
        lacks=list(map(terms.of, lacks)),
        change_lines=None if changes is None else describe_steering(ranking.index, changes),
    )


def _suggestion(ranking: Ranking, paper: Paper, breakdown: Breakdown) -> Changes | None:
    if breakdown.left_out in ("rated", "unindexed"):
        return None
    if not breakdown.left_out and breakdown.rank <= TOP:
        return {}
    # Lifting a mute lets other papers back in too, which the search must reckon with.
    unmuted: Changes = dict.fromkeys(breakdown.mutes)
    ranking = ranking.steered(unmuted)
    row = int(ranking.index.rows([paper.pk])[0])
    if (ratings := term_changes(ranking.scorer, ranking.scores(), row, TOP)) is None:
        return None
    return unmuted | {Handle(RATING, "terms", name): value for name, value in ratings.items()}


def bring_in(feed: Feed, paper: Paper) -> int:
    """Applies the suggestion as a refresh of its own, which can be undone, and gives the rank.

    Whatever else is pending stays pending, or the paper might not end up where it was promised.
    """
    with locked(feed):
        ranking = Ranking(feed)
        changes = _suggestion(ranking, paper, break_down(ranking, paper))
        if changes is None:
            raise Refusal(f"No small set of term changes brings this paper into the top {TOP}.")
        if changes:
            spaces = ranking.index.spaces
            keep_in_vocabulary([(s, name, label_of(spaces[s], name)) for _, s, name in changes])
            others = {h: value for h, value in feed.pending.items() if h not in changes}
            steer(
                feed, Revision.Kind.REFRESH, with_changes(feed.revision.steering, changes), others
            )
        return break_down(Ranking(feed, corpus=ranking.corpus), paper).rank
