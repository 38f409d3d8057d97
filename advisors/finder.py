"""Ranking researchers and keywords for a set of weighted keywords."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from django.db.models import Count, Max, QuerySet

from advisors import directories
from advisors.atlas import open_atlas, pinned_atlas
from advisors.keywords import Keyword, keyword_at, papers_using, strongest
from advisors.models import Article, ArticleCategory, Directory
from papers import meaning
from ranking.blending import LEFT_OUT, Blend, best_rows, count_listed
from ranking.people import expertise, relating
from ranking.people.expertise import Text
from ranking.people.keywords import distinct_columns, repeats

Weights = Mapping[Keyword, int]

ADVISORS, RECOMMENDED = 20, 5
# Beside shared interests, which give up to 1.
LINKED, SAME_CATEGORY = 0.25, 0.25


class Match(NamedTuple):
    person: int
    parts: dict[str, float]  # by keyword's label: slider × similarity


class Finder:
    """Searches everyone, a directory, or those in some categories.

    With a `generation` its scores stay as they are, whatever Wikipedia and embeddings bring later.
    With a `pin` too, so do its people and papers.
    """

    def __init__(
        self,
        directory: Directory | None = None,
        generation: str = "",
        categories: tuple[str, ...] = (),
        pin: str = "",
    ) -> None:
        self.atlas = atlas = pinned_atlas(generation, pin) if pin else open_atlas(generation)
        self.graph, self.directory, self.frozen = atlas.graph, directory, bool(generation)
        self.among: np.ndarray | None = None
        self._place = (directory.pk, directory.changed) if directory else categories
        if directory:
            self.among = atlas.remembered(
                ("among", self._place), lambda: directories.researchers_in(self.graph, directory)
            )
        elif categories:
            self.among = atlas.remembered(
                ("among", categories), lambda: self.graph.in_categories(categories)
            )

    @property
    def size(self) -> int:
        return self.graph.researchers if self.among is None else int(self.among.sum())

    @property
    def holders(self) -> np.ndarray:
        """By term, how many of these researchers have it as an interest."""
        graph, among = self.graph, self.among
        if among is None:
            return graph.holders
        return self.atlas.remembered(
            ("holders", self._place),
            lambda: np.bincount(graph.interests[among].indices, minlength=len(graph.holders)),
        )

    def rank(self, weights: Weights, rows: slice = slice(0, ADVISORS)) -> tuple[int, list[Match]]:
        """How many researchers match at all, and those at these places."""
        parts = {keyword.label: self.similarity(keyword) for keyword in weights}
        sliders = {keyword.label: weight for keyword, weight in weights.items()}
        blend = Blend(parts, sliders, self.graph.researchers)
        listed = blend.total > 0 if self.among is None else (blend.total > 0) & self.among
        scores = np.where(listed, blend.total, LEFT_OUT)
        people = best_rows(scores, min(rows.stop, len(scores)))[rows].tolist()
        return count_listed(scores), [Match(person, blend.parts_at(person)) for person in people]

    def match(self, weights: Weights, person: int) -> Match:
        parts = {k.label: w * float(self.similarity(k)[person]) for k, w in weights.items()}
        return Match(person, parts)

    def similarity(self, keyword: Keyword) -> np.ndarray:
        key = ("similarity", keyword, self.frozen, self._articles)
        return self.atlas.remembered(key, lambda: self.graph.similarity(self.text(keyword)))

    def text(self, keyword: Keyword) -> Text:
        """The keyword's Wikipedia entry, or else the papers that use the phrase."""

        def read() -> Text:
            rows, weights = papers_using(self.atlas, keyword)
            if article := self._article(keyword):
                text = expertise.text_of(self.atlas.index, keyword.label, article.summary)
            else:
                text = self.graph.text_of_papers(rows, weights)
            return (
                text if self.frozen else self.graph.with_meaning(text, rows, meaning.embeddings())
            )

        return self.atlas.remembered(("text", keyword, self.frozen, self._articles), read)

    def recommended(self, weights: Weights, count: int = RECOMMENDED) -> list[Keyword]:
        """Keywords for the whole profile or, if it is empty, the commonest ones."""
        graph = self.graph
        if not weights:
            return list(strongest(graph, self.holders * graph.topical**4, count))
        parts = np.array([w * self._relatives(keyword) for keyword, w in weights.items()])
        total = parts.sum(0)
        best = best_rows(total, 12 * count + len(weights))
        new = [
            column
            for column in best[total[best] > 0].tolist()
            if not any(repeats(graph.terms.names[column], each.name) for each in weights)
        ]
        order = np.array(new, np.intp)[relating.in_turns(parts[:, new])]
        return [keyword_at(graph, c) for c in distinct_columns(graph.terms, order, count)]

    def _relatives(self, keyword: Keyword) -> np.ndarray:
        def relate() -> np.ndarray:
            total = relating.shared_interests(self.graph, self.similarity(keyword), self.among)
            if article := self._article(keyword):
                names = ArticleCategory.objects.filter(article=article).values("name")
                siblings = usable_articles().filter(categories__name__in=names)
                total += LINKED * self._marked(article.links)
                total += SAME_CATEGORY * self._marked(siblings.values_list("keyword", flat=True))
            return total

        key = ("relatives", keyword, self.frozen, self._articles, self._place)
        return self.atlas.remembered(key, relate)

    def _marked(self, names: Sequence[str] | QuerySet[Article, str]) -> np.ndarray:
        marks = np.zeros(len(self.graph.topical), np.float32)
        marks[[c for c in map(self.graph.terms.column, names) if c is not None]] = 1
        return marks * self.graph.topical * (self.holders > 0)

    def _article(self, keyword: Keyword) -> Article | None:
        return None if self.frozen else usable_articles().filter(keyword=keyword.name).first()

    @cached_property
    def _articles(self) -> tuple[object, ...]:
        """Changes whenever an article does."""
        return tuple(Article.objects.aggregate(Max("changed"), Count("id")).values())


def usable_articles() -> QuerySet[Article]:
    return Article.objects.filter(wrong=False).exclude(title="")
