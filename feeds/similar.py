"""Papers like one paper: the feed that it would make as the only seed."""

from feeds.learning import learn_features
from papers.corpus import Corpus
from papers.models import Paper
from ranking.blending import LEFT_OUT, best_rows
from ranking.scoring import Scorer


def similar_paper_ids(corpus: Corpus, paper: Paper, count: int) -> list[int]:
    index = corpus.index
    scores = Scorer(index, learn_features(corpus, [paper.pk], [])).scores
    scores[index.rows_of_works([paper.work])] = LEFT_OUT
    rows = best_rows(scores, count)
    return index.keys[rows[scores[rows] > 0]].tolist()
