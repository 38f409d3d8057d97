"""The event log. Other apps' pages reach it through `common.signals.announce`."""

from typing import Any

import orjson
from django.db import connection
from django.utils import timezone

from studies.models import Event, Participant

# By hand, because the ORM takes longer to build this statement than the database to run it.
_INSERT = (
    f"INSERT INTO {Event._meta.db_table} (participant_id, position, time, action, details) "
    "VALUES (%s, %s, %s, %s, %s)"
)


def record(participant: Participant, action: str, /, **details: Any) -> None:
    if participant.is_preview:
        return
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    text = orjson.dumps(details, option=orjson.OPT_NON_STR_KEYS).decode()
    with connection.cursor() as cursor:
        cursor.execute(_INSERT, [participant.pk, participant.position, now, action, text])
