"""Tells a full disk or a lost database, which will pass, from a fault in the program."""

import errno
from contextlib import AbstractContextManager, suppress

from django.db import InterfaceError, OperationalError

DISK_FULL = "The server's disk is full. What you saved before is safe; please tell the admin."
NO_DATABASE = "The database is not answering. What you saved before is safe; try again in a minute."


def outage(error: BaseException | None) -> str | None:
    """What to tell a reader, if the machine is at fault and not the program."""
    if isinstance(error, OSError):
        return DISK_FULL if error.errno in (errno.ENOSPC, errno.EDQUOT) else None
    if not isinstance(error, OperationalError | InterfaceError):
        return None
    cause = error.__cause__
    code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None)
    if code in ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE", "53100"):
        return DISK_FULL
    return None if code == "SQLITE_ERROR" else NO_DATABASE  # SQLite's name for wrong SQL


def if_there_is_room() -> AbstractContextManager[None]:
    """For a write that only keeps a note: a full disk must not stop someone from reading."""
    return suppress(OperationalError)
