from collections.abc import Callable
from functools import wraps

from django.conf import settings


def unless_offline(job: Callable[[], str]) -> Callable[[], str]:
    """Goes below `@task()`, on a job that has nothing to do without an outside service."""

    @wraps(job)
    def run() -> str:
        return "The site is offline." if settings.OFFLINE else job()

    return run
