"""The order in which papers are embedded: feeds' candidates first, then the newest papers."""

from collections.abc import Iterator

import numpy as np
from django.db.models import Max
from more_itertools import chunked

from feeds.learning import awaits_embeddings
from feeds.models import Feed, Revision
from feeds.rankings import Ranking
from feeds.revisions import relearn
from papers import meaning
from papers.corpus import current_corpus
from ranking.meaning import candidates

SLICE = 100  # papers embedded between two looks for feeds that have changed
SCAN = 20_000


def embed_everything() -> int:
    """Returns how many papers it embedded. Run again, it goes on where it was stopped."""
    count = served = 0
    slices, generation = _newest_first(), current_corpus().name
    while True:
        meaning.forget_changed()  # each round, or what arrives meanwhile would be embedded twice
        newest = Revision.objects.aggregate(id=Max("id"))["id"] or 0
        feeds = Feed.objects.filter(generation="", latest__gt=served).order_by("-latest")
        count += sum(map(_serve, feeds.select_related("latest").iterator(50)))
        served = newest
        if generation != current_corpus().name:
            slices, generation = _newest_first(), current_corpus().name
        if not (keys := next(slices, None)):
            return count
        count += meaning.embed(keys)


def _serve(feed: Feed) -> int:
    ranking = Ranking(feed)
    if not ranking.scorer.sliders["meaning"]:
        return 0
    liked = feed.revision.liked
    count = meaning.embed(candidates(ranking.index, ranking.scorer.learned_term_scores, liked))
    if awaits_embeddings(feed.revision.model):
        relearn(feed)
    return count


def _newest_first() -> Iterator[list[int]]:
    index = current_corpus().index
    # As integers, unknown dates are the oldest.
    keys = index.keys[np.argsort(index.published.view(np.int64), kind="stable")[::-1]]
    for start in range(0, len(keys), SCAN):
        yield from chunked(meaning.embeddings().missing(keys[start : start + SCAN]), SLICE)
