"""All of a reader's data as one JSON document.

An app adds its part from a module called `archive`, which has the part's name as `PART`, and
`export(user)`, which gives JSON data. `load(user, data)` gets that back as its serializer `SHAPE`
has checked it, and must add nothing that the account already has. All parts load in one
transaction, for which SQLite's other writers wait, so slow work belongs in `on_commit`.
"""

import json
import logging
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

import orjson
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils import timezone
from rest_framework import serializers

from accounts.models import User
from accounts.serializers import AccountSerializer, TokenSerializer
from common import downloads
from common.discovery import app_modules
from common.errors import Refusal

FORMAT = "whypaper-account"
VERSION = 1
PART = "account"
SHAPE = AccountSerializer()
MOST_RECORDS, MOST_VALUES = 500_000, 5_000_000  # in an upload
# What a part's `load` raises when the data has another shape than its `export` gave.
WRONG_SHAPE = (
    ArithmeticError,
    AttributeError,
    DataError,
    IntegrityError,
    LookupError,
    TypeError,
    ValidationError,
    ValueError,
)

logger = logging.getLogger(__name__)


class Many(serializers.ListField):
    """A list that is checked only as far as its first fault: a file may have millions."""

    def __init__(self, child: serializers.Field, **options: Any) -> None:
        super().__init__(child=child, **options)

    def run_child_validation(self, data: Any) -> list[Any]:
        checked: list[Any] = []
        try:
            for item in data:
                checked.append(self.child.run_validation(item))
        except serializers.ValidationError as error:
            raise serializers.ValidationError({str(len(checked)): error.detail}) from None
        return checked


def grouped(rows: QuerySet[Any], parent: str, *fields: str) -> dict[int, list[Any]]:
    """Each parent's rows, in one query: as dicts, or one field's values."""
    groups = defaultdict(list)
    rows = rows if rows.ordered else rows.order_by("id")
    for key, *values in rows.values_list(parent, *fields):
        groups[key].append(dict(zip(fields, values, strict=True)) if fields[1:] else values[0])
    return groups


def export_account(user: User) -> bytes:
    parts = {name: part.export(user) for name, part in _parts().items()}
    return orjson.dumps({"format": FORMAT, "version": VERSION, "parts": parts})


def download(user: User) -> HttpResponse:
    name = f"whypaper-{user.username}-{timezone.localdate()}.json"
    return downloads.download(export_account(user), name, "application/json")


def load_account(user: User, content: bytes, *, is_upload: bool = True) -> list[str]:
    """Adds a download to an account, all or nothing, and names the parts that it held."""
    if is_upload:
        _check_size(content)
    given = _read(content)
    parts = {name: part for name, part in _parts().items() if name in given}
    if unknown := given.keys() - parts.keys():
        raise Refusal(f"This installation has no place for the file's {min(unknown)!r} part.")
    for name, part in parts.items():
        with _blaming(name):
            given[name] = part.SHAPE.run_validation(given[name])
    with transaction.atomic():
        # A double click waits here, and then finds everything loaded already.
        user = User.objects.select_for_update().get(pk=user.pk)
        for name, part in parts.items():
            with _blaming(name):
                part.load(user, given[name])
    return list(parts)


def _parts() -> dict[str, ModuleType]:
    return {module.PART: module for module in app_modules("archive")}


def _check_size(content: bytes) -> None:
    """By counting signs, since parsing takes dozens of bytes for each value, however short."""
    if content.count(b"{") > MOST_RECORDS or sum(map(content.count, b",[")) > MOST_VALUES:
        raise Refusal(
            f"An uploaded account can have at most {MOST_RECORDS:,} records and {MOST_VALUES:,} "
            "values. The site's operator can load a larger one with “whypaper load_account”."
        )


def _read(content: bytes) -> dict[str, Any]:
    advice = "Choose the file that “Download my data” gave you."
    try:
        document = json.loads(content)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"The file is not JSON, or is cut off ({place}). {advice}") from None
    except ValueError, RecursionError:
        raise Refusal(f"The file cannot be read as JSON text. {advice}") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal(f"The file is JSON, but not a Whypaper account. {advice}")
    if document.get("version") != VERSION:
        raise Refusal(f"The file is not in version {VERSION} of the format, which this site reads.")
    if not isinstance(document.get("parts"), dict):
        raise Refusal("The file has lost its “parts”.")
    return document["parts"]


@contextmanager
def _blaming(part: str) -> Iterator[None]:
    try:
        yield
        return
    except Refusal as refusal:
        cause = str(refusal)
    except serializers.ValidationError as error:
        cause = next(_complaints(error.detail))
    except WRONG_SHAPE as error:
        logger.warning("Could not load the %s part of an account", part, exc_info=True)
        cause = f"{error} is missing." if isinstance(error, KeyError) else "It is damaged."
    raise Refusal(f"Nothing was loaded, because of the file's “{part}” part. {cause}")


def _complaints(detail: Any, path: str = "") -> Iterator[str]:
    """A serializer's nested errors as lines such as `feeds[2].name: This field is required.`"""
    if isinstance(detail, str):
        yield f"{path.lstrip('.')}: {detail}" if path else detail
        return
    for key, inner in detail.items() if isinstance(detail, dict) else enumerate(detail):
        if isinstance(inner, str) or key == "non_field_errors":
            yield from _complaints(inner, path)
        else:
            step = f"[{key}]" if str(key).isdecimal() else f".{key}"
            yield from _complaints(inner, path + step)


def export(user: User) -> dict[str, Any]:
    return {**AccountSerializer(user).data, "tokens": TokenSerializer(user.tokens, many=True).data}


def load(user: User, profile: Any) -> None:
    # `shares_saves` stays as it is: consent was given to one installation, not to any other.
    # So does `email`: whoever wrote the file could otherwise have reset links sent to them.
    user.unified_explanations = profile.get("unified_explanations", user.unified_explanations)
    user.save(update_fields=["unified_explanations"])
