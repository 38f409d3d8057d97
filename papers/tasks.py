from datetime import timedelta

from django.db import connection
from django_tasks import TaskResultStatus, task
from django_tasks_db.models import DBTaskResult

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
    waiting = DBTaskResult.objects.filter(
        task_path=update_the_index.module_path, status=TaskResultStatus.READY
    )
    # A waiting job could start before the caller's transaction commits, and miss its changes.
    if connection.in_atomic_block or not waiting.exists():
        update_the_index.enqueue()
