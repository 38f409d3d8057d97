"""A paper as a page shows it, with what this reader has done to it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.safestring import SafeString

from accounts.models import User
from explanations.marking import marked
from explanations.standings import Standing
from feeds.breakdowns import paper_parts
from feeds.models import Feed
from feeds.rankings import Ranking
from papers.models import Paper


@dataclass
class Card:
    paper: Paper
    saved: bool = False
    rating: str = "none"
    rating_pending: bool = False
    # Set on a feed's own page.
    bar: str = ""
    badge: str = ""
    badge_tone: str = ""
    why: list[Standing] = field(default_factory=list)
    why_open: bool = False
    reasons: list[str] = field(default_factory=list)  # from meaning and community

    def __post_init__(self) -> None:
        self.title, self.abstract = str(self.paper), self.paper.abstract  # until terms are marked

    @property
    def key(self) -> SafeString:
        """The id as text, which templates print many times faster than a number."""
        return SafeString(self.paper.pk)


def cards_for(papers: Sequence[Paper], user: User, feed: Feed | None = None) -> list[Card]:
    cards = {paper.pk: Card(paper) for paper in papers}
    for key in user.saved_papers.filter(paper__in=cards).values_list("paper_id", flat=True):
        cards[key].saved = True
    if feed:
        ratings = feed.ratings.filter(paper__in=cards).values_list("paper_id", "value", "applied")
        for key, value, applied in ratings:
            cards[key].rating, cards[key].rating_pending = value, value != applied
    return list(cards.values())


def explain(cards: Sequence[Card], ranking: Ranking, gamma: float) -> None:
    """Opens each card's local explanation."""
    for card, terms in zip(cards, ranking.why([card.paper for card in cards], gamma), strict=True):
        open_why(card, [term.name for term in terms], ranking)
        if ranking.scorer.sources and (row := int(ranking.index.rows([card.paper.pk])[0])) >= 0:
            card.reasons = [p.label for p in paper_parts(ranking, card.paper, row) if p.value > 0]


def open_why(card: Card, names: Sequence[str], ranking: Ranking) -> None:
    card.why, card.why_open = list(map(ranking.standings().of, names)), True
    card.title = marked(card.title, names)
    card.abstract = marked(card.abstract, names)
