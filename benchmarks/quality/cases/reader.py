"""A simulated reader. The policy was written down before any result was seen, and is not tuned."""

import numpy as np

from benchmarks.quality.cases.lists import ReadingList
from benchmarks.quality.cases.ranker import Feed
from ranking.steering import RATING, TOP_RATING, Handle, Steering, tenths

TERM_CHANGES = 5
LISTED_TERMS = 80
TERMS_IN_MIND = 20


def rate_top(feed: Feed, wanted: ReadingList, count: int = 10) -> Feed:
    """The feed after its top papers are liked if they are on the list, and otherwise disliked."""
    top = feed.ranking(feed.scores(), wanted.window, count)
    listed = np.isin(top, wanted.papers)
    return Feed(feed.index, np.r_[feed.liked, top[listed]], top[~listed])


def change_terms(feed: Feed, known: np.ndarray) -> Steering:
    """The five ratings that are furthest from the reader's own, set to those.

    The reader rates a term by its mean TF-IDF in the papers known, the largest being 1.0, and
    looks at the feed's top 80 terms and at their own top 20.
    """
    space, learned = feed.index.spaces["terms"], feed.model.weights["terms"]
    mean = space.by_row[known].sum(axis=0)
    own = {
        space.names[column]: round(float(TOP_RATING * mean[column] / mean.max()))
        for column in np.argsort(-mean, kind="stable")[: np.count_nonzero(mean)]
    }
    listed = sorted(learned, key=lambda name: -learned[name])[:LISTED_TERMS]
    seen = dict.fromkeys(listed + list(own)[:TERMS_IN_MIND])
    wrong = sorted(seen, key=lambda name: -abs(own.get(name, 0) - tenths(learned.get(name, 0))))
    return {Handle(RATING, "terms", name): own.get(name, 0) for name in wrong[:TERM_CHANGES]}
