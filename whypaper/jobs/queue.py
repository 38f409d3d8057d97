"""Takes jobs from the queue, and puts back those whose process died.

A process holds a job's file lock for as long as the job is marked as running. The system frees
the lock however the process ends, so a running job with a free lock is certainly abandoned:
there is no heartbeat to miss under load, and no timeout to wait for.
"""

import logging
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import close_old_connections
from django.db.models import QuerySet
from django.tasks import TaskResultStatus
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from common.locks import exclusively, lock_file
from common.outages import outage

MAX_ATTEMPTS = 3
MAX_ATTEMPTS_IN_OUTAGE = 20  # with pauses that double, about an hour
LONGEST_PAUSE_SECONDS = 300
BATCH = 100  # jobs for one process, which then gives its memory back

logger = logging.getLogger(__name__)


class Abandoned(Exception):
    """The job's process ended without recording an outcome."""


def ready_tasks() -> set[str]:
    return set(
        DBTaskResult.objects.ready().order_by().values_list("task_path", flat=True).distinct()
    )


def run_jobs(task_path: str, worker_id: str) -> None:
    """Runs the jobs of one task that are ready now, in turn."""
    ready = DBTaskResult.objects.filter(task_path=task_path).ready
    for candidate in ready()[:BATCH]:
        with _held(candidate, ready()) as job:
            if job:
                job.claim(worker_id)
                _run(job)
        close_old_connections()


def _run(job: DBTaskResult) -> None:
    """If even the outcome cannot be written, the process ends and `recover_jobs` takes over."""
    try:
        job.set_successful(job.task.call(*job.args_kwargs["args"], **job.args_kwargs["kwargs"]))
    except Exception as error:
        logger.exception("A job of %s failed", job.task_path)
        close_old_connections()
        attempts = len(job.worker_ids)
        if outage(error) and attempts < MAX_ATTEMPTS_IN_OUTAGE:
            pause = timedelta(seconds=min(2**attempts, LONGEST_PAUSE_SECONDS))
            job.status, job.run_after = TaskResultStatus.READY, timezone.now() + pause
            job.save(update_fields=["status", "run_after"])
        else:
            job.set_failed(error)


def recover_jobs(stopped: Collection[str] = ()) -> None:
    """A job that one of the `stopped` workers gave up on purpose is not charged an attempt."""
    running = DBTaskResult.objects.running()
    for candidate in running.all():
        with _held(candidate, running) as job:
            if job:
                job.worker_ids = [worker for worker in job.worker_ids if worker not in stopped]
                _retry_or_fail(job)


def _retry_or_fail(job: DBTaskResult) -> None:
    if len(job.worker_ids) < MAX_ATTEMPTS:
        job.status = TaskResultStatus.READY
        job.save(update_fields=["status", "worker_ids"])
    else:
        logger.error("Gave up on a job of %s, whose process kept dying.", job.task_path)
        job.set_failed(Abandoned(f"Its process died {MAX_ATTEMPTS} times. Did memory run out?"))


@contextmanager
def _held(job: DBTaskResult, among: QuerySet[DBTaskResult]) -> Iterator[DBTaskResult | None]:
    """The job as it now is, or None if another process holds it or it is no longer `among` them."""
    name = f"jobs/{job.pk}"
    with exclusively(name, wait=False) as taken:
        yield among.filter(pk=job.pk).first() if taken else None
        # Only a finished job's file may go: two processes could otherwise lock two files.
        if taken and not DBTaskResult.objects.filter(pk=job.pk, finished_at=None).exists():
            lock_file(name).unlink(missing_ok=True)
