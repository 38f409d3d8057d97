"""The graph follows the index: by a job, or at once when a command has been asked to."""

from typing import Any

from django.dispatch import receiver

from advisors import tasks
from advisors.atlas import FEW_PAPERS
from common.jobs import enqueue_unless_waiting
from papers.corpus import Corpus, current_corpus
from papers.signals import index_command_finished, index_updated


@receiver(index_updated)
def request_graph(corpus: Corpus, **_: Any) -> None:
    if len(corpus.index) > FEW_PAPERS:
        enqueue_unless_waiting(tasks.update_the_graph)


@receiver(index_command_finished)
def finish_graph(**_: Any) -> str:
    return tasks.described(tasks.rebuild(current_corpus()))
