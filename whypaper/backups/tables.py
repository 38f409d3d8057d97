"""Any model's rows as lines of JSON, which mean the same to SQLite and PostgreSQL.

Django's `loaddata` saves rows one by one, and its fixtures cut times to the millisecond.
"""

from base64 import b64encode
from collections.abc import Callable, Iterable
from datetime import timedelta
from functools import lru_cache
from typing import IO, Any

import orjson
from django.apps.registry import Apps
from django.db import connection, models
from django.db.models.functions import Cast
from django.utils.duration import duration_iso_string
from more_itertools import chunked

Table = type[models.Model]

CHUNK = 1_000
# Every database takes these as JSON gives them. A JSONField travels as its text.
_PLAIN = (
    models.BooleanField,
    models.CharField,
    models.FileField,
    models.IntegerField,
    models.JSONField,
    models.TextField,
)


def tables_in(apps: Apps) -> dict[str, Table]:
    return {
        model._meta.db_table: model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def dump(table: Table, file: IO[bytes], progress: Callable[[int], object]) -> int:
    """Writes the columns' names and then the rows, and counts those."""
    fields = [field for field in table._meta.local_concrete_fields if not field.generated]
    columns = [
        Cast(field.name, models.TextField()) if isinstance(field, models.JSONField) else field.name
        for field in fields
    ]
    rows = table._base_manager.order_by("pk").values_list(*columns).iterator(CHUNK)
    if any(isinstance(field, models.FloatField) for field in fields):  # JSON has no infinity
        rows = ([repr(each) if isinstance(each, float) else each for each in row] for row in rows)
    file.write(_line([field.name for field in fields]))
    count = 0
    for chunk in chunked(rows, CHUNK):
        file.write(b"".join(map(_line, chunk)))
        count += len(chunk)
        progress(len(chunk))
    return count


def load(table: Table, file: IO[bytes], progress: Callable[[int], object]) -> None:
    lines = map(orjson.loads, file)
    fields: list[Any] = [table._meta.get_field(name) for name in next(lines)]
    adapters = [(at, adapt) for at, field in enumerate(fields) if (adapt := _adapter(field))]
    quote = connection.ops.quote_name
    target = f"{quote(table._meta.db_table)} ({', '.join(quote(each.column) for each in fields)})"
    for chunk in chunked(lines, CHUNK):
        for row in chunk:
            for at, adapt in adapters:
                row[at] = adapt(row[at])
        _insert(target, chunk)
        progress(len(chunk))


def last_ids(tables: Iterable[Table]) -> dict[str, int]:
    """Deleted rows count: an index, a study or a link may still name them by their ids."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            sql = "SELECT MAX(seq) FROM sqlite_sequence WHERE name = %s AND %s IS NOT NULL"
        else:
            sql = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
        found = {}
        for meta in (table._meta for table in tables):
            if meta.auto_field:
                cursor.execute(sql, [meta.db_table, meta.auto_field.column])
                found[meta.db_table] = cursor.fetchone()[0]
    return {name: last for name, last in found.items() if last}


def continue_ids(table: Table, last: int) -> None:
    name = table._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [name])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [name, last])
        else:
            sql = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(sql, [name, table._meta.pk.column, last])


def _line(row: Any) -> bytes:
    return orjson.dumps(row, default=_as_text, option=orjson.OPT_APPEND_NEWLINE)


def _as_text(value: Any) -> str:
    """In the forms that fields' `to_python` reads."""
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return duration_iso_string(value) if isinstance(value, timedelta) else str(value)


def _adapter(field: Any) -> Callable[[Any], Any] | None:
    while field.is_relation:
        field = field.target_field
    if isinstance(field, _PLAIN):
        return None

    @lru_cache(CHUNK)  # neighbouring rows share their dates
    def adapt(value: Any) -> Any:
        return field.get_db_prep_save(field.to_python(value), connection)

    return adapt


def _insert(target: str, rows: list[list[Any]]) -> None:
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "sqlite":
            marks = ", ".join(["%s"] * len(rows[0]))
            cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", rows)
        else:
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
