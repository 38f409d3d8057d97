from typing import Any

from django.db import connection
from django_tasks import TaskResultStatus
from django_tasks.base import Task
from django_tasks_db.models import DBTaskResult


def enqueue_unless_waiting(task: Task[[], Any]) -> None:
    waiting = DBTaskResult.objects.filter(task_path=task.module_path, status=TaskResultStatus.READY)
    # A waiting job could start before the caller's transaction commits, and miss its changes.
    if connection.in_atomic_block or not waiting.exists():
        task.enqueue()
