"""Papers like some others: the feed that they would make, without making it."""

from collections.abc import Sequence
from datetime import date

import numpy as np

from feeds.learning import learn_features
from papers.corpus import Corpus
from papers.models import Paper
from ranking.blending import LEFT_OUT, best_rows
from ranking.scoring import Scorer


def similar_paper_ids(
    corpus: Corpus,
    liked: Sequence[Paper],
    disliked: Sequence[Paper] = (),
    *,
    count: int,
    since: date | None = None,
) -> list[int]:
    index = corpus.index
    model = learn_features(corpus, [paper.pk for paper in liked], [paper.pk for paper in disliked])
    scores = Scorer(index, model).scores
    scores[index.rows_of_works([paper.work for paper in (*liked, *disliked)])] = LEFT_OUT
    if since:
        scores[~(index.published >= np.datetime64(since))] = LEFT_OUT
    rows = best_rows(scores, count)
    return index.keys[rows[scores[rows] > 0]].tolist()
