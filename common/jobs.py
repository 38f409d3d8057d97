from typing import Any

from django.db import connection
from django.tasks import Task
from django_tasks_db.models import DBTaskResult


def is_waiting(task: Task[[], Any]) -> bool:
    """Whether a run lacks only a worker. One that is set for later does not count."""
    return DBTaskResult.objects.ready().filter(task_path=task.module_path).exists()


def enqueue_unless_waiting(task: Task[[], Any]) -> None:
    # A waiting job could start before the caller's transaction commits, and miss its changes.
    if connection.in_atomic_block or not is_waiting(task):
        task.enqueue()
