"""Enqueues the repeating tasks that are due. Any number of workers may do so at once."""

from datetime import UTC, datetime

from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from common.jobs import is_waiting
from common.schedule import INTERVALS
from whypaper.models import ScheduledJob

NEVER = datetime(1970, 1, 1, tzinfo=UTC)


def enqueue_due() -> None:
    now = timezone.now()
    last = dict(ScheduledJob.objects.values_list("task_path", "enqueued_at"))
    for path, interval in INTERVALS.items():
        if last.get(path, NEVER) <= now - interval:
            _enqueue(path, now - interval)


@transaction.atomic
def _enqueue(path: str, due_before: datetime) -> None:
    ScheduledJob.objects.get_or_create(task_path=path, defaults={"enqueued_at": NEVER})
    due = ScheduledJob.objects.filter(task_path=path, enqueued_at__lte=due_before)
    task = import_string(path)
    if due.update(enqueued_at=timezone.now()) and not is_waiting(task):
        task.enqueue()
