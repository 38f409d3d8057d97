"""Paper Tuner: the talks of a programme, for one reader."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from common.errors import Unavailable
from conferences import ties
from conferences.models import Attendee, Talk
from conferences.tuning.base import Gap, Reading, Source, Tuner, having
from feeds.models import Feed
from feeds.rankings import Ranking
from ranking.sparse import unit
from ranking.steering import MUTE
from ranking.tuners import text
from ranking.tuners.popularity import author_popularity


class RankedTalk(NamedTuple):
    talk: Talk
    score: float
    parts: dict[str, float]


def own_feeds(me: Attendee) -> list[Feed]:
    feeds = Feed.objects.filter(owner=me.user, generation="").only("name", "latest", "generation")
    return list(feeds.order_by("id"))


class TalkTuner(Tuner):
    KIND = "papers"
    SOURCES = {
        "publications": Source("My publications", 5, "Similar to what you have written"),
        "bookmarks": Source("My bookmarks", 5, "Similar to what you have bookmarked"),
        "following": Source("People I follow", 5, "Similar to what they have written"),
        "popularity": Source("Popular talks", 2, "Bookmarked by many"),
        "author_popularity": Source("Popular authors", 2, "By authors whose talks are bookmarked"),
        "feed": Source("My feed", 5, "What one of your feeds would recommend"),
    }

    def __init__(
        self, me: Attendee, sliders: Mapping[str, int], feed_id: int | None = None
    ) -> None:
        super().__init__(me, sliders)
        self.feeds = own_feeds(me)
        by_id = {feed.pk: feed for feed in self.feeds}
        self.feed = by_id.get(feed_id or me.feed_id or 0) or next(iter(self.feeds), None)
        self.bookmarked = ties.bookmarked_ids(me)

    def read(self) -> dict[str, Reading]:
        atlas, counts = self.atlas, self.bookmark_counts
        cosines = {name: atlas.talks @ unit(query) for name, query in self.queries.items()}
        own_talks = [talk.pk for talk in self.oeuvre.talks()]
        theirs = np.isin(atlas.person_ids, list(self.followed)).astype(np.float32)
        unlike = "share no term with the programme."
        unmarked = Gap("Nobody has bookmarked a talk yet.", "Be the first")
        return {
            "publications": Reading(
                cosines["publications"],
                self.about_publications(f"Your publications {unlike}"),
                self._rows(own_talks),
            ),
            "bookmarks": Reading(
                cosines["bookmarks"],
                Gap(
                    f"Your bookmarks {unlike}" if self.bookmarked else "You have no bookmarks yet.",
                    "Bookmark a talk that you like",
                ),
                self._rows(self.bookmarked),
            ),
            "following": Reading(
                cosines["following"],
                Gap(
                    f"Their publications {unlike}" if self.followed else "You follow nobody yet.",
                    "Follow an author",
                    "people",
                ),
                np.flatnonzero(atlas.authorship @ theirs).tolist(),
            ),
            "popularity": Reading(counts, unmarked),
            "author_popularity": Reading(author_popularity(atlas.authorship, counts), unmarked),
            "feed": self._read_feed(),
        }

    @cached_property
    def followed(self) -> set[int]:
        """Someone who is no longer listed is no longer followed, until they are again."""
        followed = ties.followed_ids(self.me)
        return {key for key in followed if self.roster.row(key) is not None}

    @cached_property
    def queries(self) -> dict[str, np.ndarray]:
        """For the sources that compare text, what each talk is compared with."""
        following = np.zeros_like(self.own_terms)
        if self.followed:
            following = self.roster.crowd.terms_of(self.roster.rows(self.followed))
        return {
            "publications": self.own_terms,
            "bookmarks": text.summed(self.atlas.talks[self._rows(self.bookmarked)]),
            "following": following,
        }

    @cached_property
    def bookmark_counts(self) -> np.ndarray:
        marked = self.me.conference.talks.filter(bookmark_count__gt=0).order_by()
        counts = dict(marked.values_list("id", "bookmark_count"))
        return np.array([counts.get(key, 0) for key in self.atlas.talk_rows], np.float32)

    @cached_property
    def ranking(self) -> Ranking:
        assert self.feed
        return Ranking(self.feed)

    def _read_feed(self) -> Reading:
        nothing = np.zeros(len(self.atlas.talk_ids))
        if not self.feed:
            return Reading(
                nothing, Gap("You have no feed yet.", "Make one from a few papers", "feeds")
            )
        try:
            scorer, vectors = self.ranking.scorer, self.atlas.talks_in(self.ranking.corpus)
        except Unavailable as trouble:
            return Reading(nothing, Gap(str(trouble)))
        scores = scorer.score_vectors(vectors)
        for kind, source, name in scorer.steering:
            if kind == MUTE and (column := scorer.index.spaces[source].column(name)) is not None:
                scores[vectors[source][:, [column]].nonzero()[0]] = 0
        gap = Gap("That feed finds nothing in this programme.", "Choose or make another", "feeds")
        return Reading(scores, gap)

    def _rows(self, talk_ids: Iterable[int]) -> list[int]:
        return [self.atlas.talk_rows[key] for key in talk_ids if key in self.atlas.talk_rows]

    def page(self, rows: slice, query: str = "", show: str = "") -> tuple[int, list[RankedTalk]]:
        """How many talks have the words of `query`, and some of them. Equals keep their order."""
        order = np.argsort(-self.blend.total, kind="stable")
        if query.strip():
            order = order[having(self.atlas.texts, query)[order]]
        if show == "unbookmarked":
            order = order[~np.isin(order, self._rows(self.bookmarked))]
        shown = order[rows].tolist()
        keys = self.atlas.talk_ids[shown].tolist()
        talks = Talk.objects.in_bulk(keys)
        return len(order), [
            RankedTalk(talks[key], float(self.blend.total[row]), self.blend.parts_at(row))
            for row, key in zip(shown, keys, strict=True)
            if key in talks
        ]
