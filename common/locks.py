"""Locks that hold for every process using the data folder, and end when their holder dies."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from filelock import FileLock, Timeout


def lock_file(name: str) -> Path:
    return settings.DATA_DIR / "locks" / f"{name}.lock"


@contextmanager
def exclusively(name: str, *, wait: bool = True) -> Iterator[bool]:
    """Yields whether the lock was taken, which it always is after waiting."""
    lock = FileLock(lock_file(name), blocking=wait)
    with suppress(Timeout):
        lock.acquire()
    try:
        yield lock.is_locked
    finally:
        lock.release()
