"""Locks that hold for every process using the database, and end when their holder dies."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from zlib import crc32

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, connections
from filelock import FileLock, Timeout


@contextmanager
def exclusively(name: str, *, wait: bool = True) -> Iterator[bool]:
    """Yields whether the lock was taken, which it always is after waiting."""
    lock = _advisory_lock if connection.vendor == "postgresql" else _file_lock
    with lock(name, wait) as taken:
        yield taken


@contextmanager
def _file_lock(name: str, wait: bool) -> Iterator[bool]:
    """Enough for SQLite, whose processes are all on one machine."""
    lock = FileLock(settings.DATA_DIR / "locks" / f"{name}.lock", blocking=wait)
    with suppress(Timeout):
        lock.acquire()
    try:
        yield lock.is_locked
    finally:
        lock.release()


@contextmanager
def _advisory_lock(name: str, wait: bool) -> Iterator[bool]:
    # On a connection of its own: the usual one may go back to the pool while the lock is held.
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as own, own.cursor() as cursor:
        key = [crc32(name.encode())]
        function = "pg_advisory_lock" if wait else "pg_try_advisory_lock"
        cursor.execute(f"SELECT {function}(%s)", key)
        taken = wait or cursor.fetchone()[0]
        try:
            yield taken
        finally:
            if taken:
                cursor.execute("SELECT pg_advisory_unlock(%s)", key)
