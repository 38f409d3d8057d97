"""Locks that hold for every process using the data folder, and end when their holder dies."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from filelock import FileLock, Timeout


@contextmanager
def exclusively(name: str, *, wait: bool = True) -> Iterator[bool]:
    """Yields whether the lock was taken, which it always is after waiting."""
    lock = FileLock(settings.DATA_DIR / "locks" / f"{name}.lock", blocking=wait)
    with suppress(Timeout):
        lock.acquire()
    try:
        yield lock.is_locked
    finally:
        lock.release()
