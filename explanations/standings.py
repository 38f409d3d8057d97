"""The global explanation: where each term, author and category stands in a feed."""

from collections.abc import Iterable
from dataclasses import dataclass

from common.errors import Refusal
from ranking.blending import best_rows
from ranking.companions import companions
from ranking.index import Space
from ranking.local_terms import distinct_names
from ranking.scoring import Scorer
from ranking.steering import MUTE, RATING, TOP_RATING, Changes, Handle, tenths, with_changes

TOP_COUNT = 80
COMPANION_COUNT = 6
LISTS = {"top": "Top", "adjusted": "Adjusted", "against": "Against"}
FEATURE_NOUNS = {"terms": "term", "authors": "author", "categories": "category"}


@dataclass(frozen=True)
class Standing:
    """Ratings are in tenths. `pending` is the rating that Refresh will set, if it sets one."""

    source: str
    name: str
    label: str
    rating: int
    learned: int
    pending: int | None
    annotated: bool
    counts_against: bool
    muted: bool
    mute_pending: bool

    @property
    def key(self) -> str:
        """Names this feature in a page, whatever characters it has."""
        return f"{self.source}-{self.name.encode().hex()}"

    @property
    def shown(self) -> int:
        return self.rating if self.pending is None else self.pending

    @property
    def shown_text(self) -> str:
        return f"{self.shown / TOP_RATING:.1f}"

    @property
    def is_pending(self) -> bool:
        return self.pending is not None or self.mute_pending


def label_of(space: Space, name: str) -> str:
    column = space.column(name)
    return name if column is None else space.labels[column]


class Standings:
    """One source's features under a feed's applied steering and the changes that are pending."""

    def __init__(self, scorer: Scorer, pending: Changes, source: str) -> None:
        self.scorer = scorer
        self.source = source
        self.space = scorer.index.spaces[source]
        self.weights = scorer.weights[source]
        self.learned = scorer.model.weights.get(source, {})
        self.applied = scorer.steering
        self.pending = pending
        self.wanted = with_changes(scorer.steering, pending)

    def of(self, name: str) -> Standing:
        rating, mute = Handle(RATING, self.source, name), Handle(MUTE, self.source, name)
        weight, learned = self.weights.get(name, 0.0), tenths(self.learned.get(name, 0.0))
        return Standing(
            source=self.source,
            name=name,
            label=label_of(self.space, name),
            rating=tenths(weight),
            learned=learned,
            pending=self.wanted.get(rating, learned) if rating in self.pending else None,
            annotated=rating in self.wanted,
            counts_against=weight < 0 and rating not in self.pending,
            muted=mute in self.wanted,
            mute_pending=mute in self.pending,
        )

    def listed(self, show: str = "top", text: str = "") -> list[str]:
        """The names in one of `LISTS`, or those that match a search."""
        if text:
            return self.search(text)
        return {"top": self.top, "adjusted": self.annotated, "against": self.against}[show]()

    def by_weight(self, names: Iterable[str]) -> list[str]:
        return sorted(names, key=lambda name: (-self.weights.get(name, 0.0), name))

    def in_favour(self) -> list[str]:
        return self.by_weight(name for name, weight in self.weights.items() if weight > 0)

    def top(self) -> list[str]:
        """Where too few have weight, the rest are those of none that the best papers have most."""
        names = self.in_favour()[:TOP_COUNT]
        if len(names) < TOP_COUNT:
            totals = self.space.by_row[best_rows(self.scorer.scores, TOP_COUNT)].sum(0)
            common = (self.space.names[c] for c in best_rows(totals, 3 * TOP_COUNT) if totals[c])
            names += [name for name in common if not self.weights.get(name)]
        return names[:TOP_COUNT]

    def summary(self, count: int = 3) -> str:
        return ", ".join(
            label_of(self.space, name) for name in distinct_names(self.in_favour(), count)
        )

    def choices(self, chosen: str) -> list[str]:
        """Every label for a menu of a small source: `chosen`, the feed's own, then the rest."""
        own = [label_of(self.space, name) for name in self.in_favour()]
        return list(dict.fromkeys(filter(None, [chosen, *own, *sorted(self.space.labels)])))

    def against(self) -> list[str]:
        return self.by_weight(name for name, weight in self.weights.items() if weight < 0)[::-1]

    def annotated(self) -> list[str]:
        handles = self.applied.keys() | self.pending.keys()
        return self.by_weight(
            {h.name for h in handles if h.is_annotation and h.source == self.source}
        )

    def search(self, text: str) -> list[str]:
        """Matches in the whole vocabulary: the exact one, then those that the feed weighs."""
        exact = self.name_for(text)
        names = [self.space.names[column] for column in self.space.search(text).tolist()]
        weighed = self.by_weight(name for name in names if name in self.weights)
        return list(dict.fromkeys([*([exact] if exact else []), *weighed, *names]))

    def companions_of(self, feature: Standing) -> list[Standing]:
        """Of the terms: those that travel with a feature and are not muted yet."""
        names = companions(self.scorer, feature.source, feature.name, 2 * COMPANION_COUNT)
        return [term for term in map(self.of, names) if not term.muted][:COMPANION_COUNT]

    def name_for(self, text: str) -> str | None:
        if (column := self.space.find(text)) is not None:
            return self.space.names[column]
        # An annotation loaded from another installation may not be in this vocabulary yet.
        return text if text in self.annotated() else None


def find_feature(
    scorer: Scorer, pending: Changes, text: str, source: str | None = None
) -> Standing:
    """The feature that a reader means by `text`: a term if there is one, else another kind."""
    for candidate in [source] if source else FEATURE_NOUNS:
        standings = Standings(scorer, pending, candidate)
        if name := standings.name_for(text):
            return standings.of(name)
    raise Refusal(f"There is no {FEATURE_NOUNS[source or 'terms']} “{text}” in the vocabulary.")
