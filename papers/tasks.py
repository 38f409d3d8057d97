from datetime import timedelta

from django.tasks import task

from common.jobs import enqueue_unless_waiting
from common.schedule import every


# On a schedule too: that removes old generations, and indexes what a killed import had stored.
@every(timedelta(minutes=30))
@task()
def update_the_index() -> str:
    return _update(full=False)


@task()
def rebuild_the_index() -> str:
    return _update(full=True)


def _update(full: bool) -> str:
    from papers.indexing import update_index  # the corpus asks for this job, and the job needs it

    corpus = update_index(full)
    return f"The index now has {len(corpus.index):,} papers." if corpus else "Nothing had changed."


def request_index_update() -> None:
    """Has a job update the index, unless one is already waiting to."""
    enqueue_unless_waiting(update_the_index)
