"""The event log. Other apps' pages reach it through `common.signals.announce`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import orjson
from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper
from django.utils import timezone

from studies.models import Event, Participant

# By hand, because the ORM takes longer to build this statement than the database to run it.
_INSERT = (
    f"INSERT INTO {Event._meta.db_table} (participant_id, position, time, action, details) "
    "VALUES (%s, %s, %s, %s, %s)"
)
_SQLITE_NORMAL = 1


def record(participant: Participant, action: str, /, **details: Any) -> None:
    if participant.is_preview:
        return
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    text = orjson.dumps(details, option=orjson.OPT_NON_STR_KEYS).decode()
    with connection.cursor() as cursor, _without_waiting_for_the_disk(cursor):
        cursor.execute(_INSERT, [participant.pk, participant.position, now, action, text])


@contextmanager
def _without_waiting_for_the_disk(cursor: CursorWrapper) -> Iterator[None]:
    """For an entry that commits alone, where the wait would take as long as the whole request.

    It is committed all the same. Only a crash of the machine or the database server can lose it,
    and only until the next ordinary commit, such as a rating or the end of a step.
    """
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        (usual,) = cursor.execute("PRAGMA synchronous").fetchone()
        cursor.execute(f"PRAGMA synchronous = {min(usual, _SQLITE_NORMAL)}")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA synchronous = {usual}")
    else:
        with transaction.atomic():
            cursor.execute("SET LOCAL synchronous_commit = off")
            yield
