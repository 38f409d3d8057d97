"""What a feed's own page adds to its cards: score bars, and badges for what is new or moved."""

from typing import Any

from common.templatetags.components import stacked_bar
from feeds import changes
from feeds.cards import Card
from feeds.models import Revision
from feeds.rankings import Filter, Ranking, Recommendation
from ranking.scoring import SLIDERS


def draw_bars(cards: list[Card], ranking: Ranking, shown: list[Recommendation]) -> None:
    full = max((item.score for item in shown), default=0)
    for card, item in zip(cards, shown, strict=True):
        card.bar = stacked_bar({name: item.parts.get(name, 0) for name in SLIDERS}, full)
        if 0 < ranking.feed.newest_last_visit < card.paper.pk and not card.badge:
            card.badge, card.badge_tone = "Just arrived", "accent"


def mark_changes(
    cards: list[Card], ranking: Ranking, shown: list[Recommendation], only: Filter
) -> dict[str, Any] | None:
    """Badges the papers that a revision of this visit brought in or moved, and counts them."""
    revision, started = ranking.revision, ranking.feed.visit_started
    if revision.kind == Revision.Kind.CREATED or not started or revision.created < started:
        return None
    moves = changes.moves_since_previous(ranking, shown, only)
    for card in cards:
        if (move := moves[card.paper.pk]) is None:
            card.badge, card.badge_tone = "New", "good"
        elif move:
            card.badge = f"{'Up' if move > 0 else 'Down'} {abs(move)}"
    new = sum(move is None for move in moves.values())
    moved = sum(map(bool, moves.values()))
    is_news = new or moved or revision.kind != Revision.Kind.RELEARNED
    return {"new": new, "moved": moved} if is_news else None
