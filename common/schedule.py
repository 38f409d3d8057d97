"""Jobs that repeat. The worker imports each app's tasks.py and enqueues them when they are due."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.tasks import Task

INTERVALS: dict[str, timedelta] = {}  # by the task's dotted path


def every[T: Task[Any, Any]](interval: timedelta) -> Callable[[T], T]:
    """Goes above `@task()`, on a task without arguments. Its first run is at the first start."""

    def register(task: T) -> T:
        INTERVALS[task.module_path] = interval
        return task

    return register
