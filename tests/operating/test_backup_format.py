from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from io import BytesIO
from math import inf
from uuid import uuid4
from zipfile import ZipFile

import pytest
from django.db import connection, models
from django.test.utils import isolate_apps
from hypothesis import given, strategies

from common.errors import Refusal
from whypaper.backups import container, tables
from whypaper.backups.saving import back_up


def members(path):
    with container.reading(path) as (archive, _):
        return {name: archive.read(name) for name in archive.namelist()}


def test_foreign_files_are_named(tmp_path):
    with ZipFile(tmp_path / "other.zip", "w") as other:
        other.writestr(container.MANIFEST, "{}")
    (tmp_path / "empty").touch()
    for name, message in [
        ("other.zip", "not a Whypaper backup"),
        ("empty", "not a Whypaper backup"),
        ("missing", "Cannot read .* No such file"),
        ("", "Cannot read .* Is a directory"),
    ]:
        with pytest.raises(Refusal, match=message):
            members(tmp_path / name)


def test_damage_anywhere_is_named_or_harmless(transactional_db, owner, tmp_path):
    path = tmp_path / "backup"
    back_up(path)
    whole, contents = path.read_bytes(), members(path)

    @given(strategies.randoms(use_true_random=True))
    def check(random):
        at = random.randrange(50, len(whole))
        path.write_bytes(whole[:at])
        with pytest.raises(Refusal, match="damaged or cut short"):
            members(path)
        path.write_bytes(whole[:at] + bytes([random.randrange(256)]) + whole[at + 1 :])
        with suppress(Refusal):
            assert members(path) == contents

    check()


KINDS = [
    (models.BigIntegerField, {}, -(2**63)),
    (models.BinaryField, {}, b"\x00\xff"),
    (models.BooleanField, {}, False),
    (models.DateField, {}, date(1900, 1, 1)),
    (models.DateTimeField, {}, datetime(2026, 3, 29, 1, 2, 3, 456789, UTC)),
    (models.DecimalField, {"max_digits": 8, "decimal_places": 3}, Decimal("0.125")),
    (models.DurationField, {}, timedelta(days=-2, microseconds=1)),
    (models.FloatField, {}, -inf),
    (models.FloatField, {}, 0.1 + 0.2),
    (models.GenericIPAddressField, {}, "::1"),
    (models.JSONField, {}, {"a": [1.5, None, "語"]}),
    (models.JSONField, {}, "text"),
    (models.TextField, {}, "\\N\ttab\r\nline\u2028%s 😀"),
    (models.TimeField, {}, time(23, 59, 59, 1)),
    (models.UUIDField, {}, uuid4()),
]


@isolate_apps("whypaper")
def test_every_kind_of_field_comes_back_exactly(transactional_db):
    fields = {f"f{n}": kind(null=True, **options) for n, (kind, options, _) in enumerate(KINDS)}
    table = type("Kinds", (models.Model,), {"__module__": "whypaper.models", **fields})
    with connection.schema_editor() as editor:
        editor.create_model(table)
    try:
        table.objects.create(**{f"f{n}": value for n, (_, _, value) in enumerate(KINDS)})
        table.objects.create()
        before, file = list(table.objects.order_by("pk").values_list()), BytesIO()
        assert tables.dump(table, file, lambda rows: None) == 2
        table.objects.all().delete()
        tables.load(table, BytesIO(file.getvalue()), lambda rows: None)
        assert list(table.objects.order_by("pk").values_list()) == before
    finally:
        with connection.schema_editor() as editor:
            editor.delete_model(table)
