"""The LIME estimate of the words that carry a paper's score."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from django.tasks import TaskResultStatus, task
from django_tasks_db.models import DBTaskResult

from common.errors import Unavailable
from feeds.models import Revision
from feeds.rankings import Ranking
from papers import meaning
from papers.models import Paper
from ranking.documents import Document
from ranking.embeddings import Embeddings, Keys
from ranking.paper_sources import Meaning
from ranking.scoring import Scorer
from ranking.word_estimate import SAMPLES, estimate_words

Words = list[tuple[str, float]]
SAMPLES_WITH_MEANING = 300  # the model reads each one


def word_estimate(ranking: Ranking, paper: Paper) -> Words | None:
    """None while a job works on it: no request waits for the meaning model."""
    if not _meaning_of(ranking, paper):
        return _estimate(ranking, paper)
    arguments = [ranking.revision.pk, paper.pk]
    jobs = DBTaskResult.objects.filter(
        task_path=estimate_with_meaning.module_path, args_kwargs__args=arguments
    )
    if not (job := jobs.order_by("enqueued_at").last()):
        estimate_with_meaning.enqueue(*arguments)
    elif job.status == TaskResultStatus.SUCCESSFUL:
        return [(word, value) for word, value in job.return_value or []]
    elif job.status == TaskResultStatus.FAILED:
        estimate_with_meaning.enqueue(*arguments)
        raise Unavailable("The meaning model failed on this paper. Admin's list of jobs says why.")
    return None


@task()
def estimate_with_meaning(revision_id: int, paper_id: int) -> Words:
    revision = Revision.objects.get(pk=revision_id)
    return _estimate(Ranking(revision.feed, revision), Paper.objects.get(pk=paper_id))


def _meaning_of(ranking: Ranking, paper: Paper) -> Meaning | None:
    """The meaning source, if it has a part in this paper's score."""
    source, row = ranking.scorer.sources.get("meaning"), int(ranking.index.rows([paper.pk])[0])
    has_part = row >= 0 and ranking.scorer.blend.parts_at(row).get("meaning")
    return source if isinstance(source, Meaning) and has_part else None


def _estimate(ranking: Ranking, paper: Paper) -> Words:
    scorer, source = ranking.scorer, _meaning_of(ranking, paper)

    def score(variants: Sequence[Document]) -> np.ndarray:
        vectors = scorer.index.vectorise(variants)
        total = scorer.score_vectors(vectors)
        if source:
            terms = Scorer(scorer.index, scorer.model).source_values("terms", vectors)
            model = replace(source.model, floor=-np.inf)
            embedded = _InMemory(meaning.encoder().embed(variants))
            total += scorer.factor("meaning") * model.parts(embedded, range(len(total)), terms)
        return total

    return estimate_words(paper.document(), score, SAMPLES_WITH_MEANING if source else SAMPLES)


class _InMemory(Embeddings):
    def __init__(self, rows: np.ndarray) -> None:
        self.rows = rows

    def vectors(self, keys: Keys) -> np.ndarray:
        return self.rows[keys]
