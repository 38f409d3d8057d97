"""All of a reader's data as one JSON document. Each app adds its part from its own archive.py."""

import json
import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import orjson
from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, transaction
from django.http import HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from rest_framework import serializers

from accounts.models import User
from accounts.serializers import AccountSerializer, TokenSerializer
from common.api import validated
from common.discovery import app_modules
from common.errors import Refusal

FORMAT = "whypaper-account"
VERSION = 1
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


@dataclass(frozen=True)
class Part:
    name: str
    export: Callable[[User], Any]
    load: Callable[[User, Any], object]


_parts: dict[str, Part] = {}


def register(name: str, export: Callable[[User], Any], load: Callable[[User, Any], object]) -> None:
    """`export` gives JSON data, and `load` gets it back inside one transaction for all parts.

    `load` must check what it is given, and add nothing that the account already has.
    """
    _parts[name] = Part(name, export, load)


def export_account(user: User) -> bytes:
    parts = {part.name: part.export(user) for part in _ordered_parts()}
    return orjson.dumps({"format": FORMAT, "version": VERSION, "parts": parts})


def download(user: User) -> HttpResponse:
    name = f"whypaper-{user.username}-{timezone.localdate()}.json"
    headers = {
        "Content-Disposition": content_disposition_header(True, name),
        "Cache-Control": "no-store",
    }
    return HttpResponse(export_account(user), content_type="application/json", headers=headers)


def load_account(user: User, content: bytes) -> list[str]:
    """Adds a download to an account, all or nothing, and names the parts that it held."""
    given = _read(content)
    parts = [part for part in _ordered_parts() if part.name in given]
    if unknown := given.keys() - _parts.keys():
        raise Refusal(f"This installation has no place for the file's {min(unknown)!r} part.")
    with transaction.atomic():
        # A double click waits here, and then finds everything loaded already.
        user = User.objects.select_for_update().get(pk=user.pk)
        for part in parts:
            _load(part, user, given[part.name])
    return [part.name for part in parts]


def _ordered_parts() -> list[Part]:
    app_modules("archive")
    order = [*apps.get_app_configs(), None]
    return sorted(
        _parts.values(),
        key=lambda part: order.index(apps.get_containing_app_config(part.load.__module__)),
    )


def _read(content: bytes) -> dict[str, Any]:
    advice = "Choose the file that “Download my data” gave you."
    try:
        document = json.loads(content)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"The file is not JSON, or is cut off ({place}). {advice}") from None
    except (ValueError, RecursionError):
        raise Refusal(f"The file cannot be read as JSON text. {advice}") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal(f"The file is JSON, but not a Whypaper account. {advice}")
    if document.get("version") != VERSION:
        raise Refusal(f"The file is not in version {VERSION} of the format, which this site reads.")
    if not isinstance(document.get("parts"), dict):
        raise Refusal("The file has lost its “parts”.")
    return document["parts"]


def _load(part: Part, user: User, data: Any) -> None:
    try:
        part.load(user, data)
        return
    except Refusal as refusal:
        cause = str(refusal)
    except serializers.ValidationError as error:
        cause = next(_complaints(error.detail))
    except WRONG_SHAPE as error:
        logger.warning("Could not load the %s part of an account", part.name, exc_info=True)
        cause = f"{error} is missing." if isinstance(error, KeyError) else "It is damaged."
    raise Refusal(f"Nothing was loaded, because of the file's “{part.name}” part. {cause}")


def _complaints(detail: Any, path: str = "") -> Iterator[str]:
    """A serializer's nested errors as lines such as `feeds[2].name: This field is required.`"""
    if isinstance(detail, str):
        yield f"{path.lstrip('.')}: {detail}" if path else detail
        return
    for key, inner in detail.items() if isinstance(detail, dict) else enumerate(detail):
        if isinstance(inner, str) or key == "non_field_errors":
            yield from _complaints(inner, path)
        else:
            yield from _complaints(
                inner, f"{path}[{key}]" if isinstance(key, int) else f"{path}.{key}"
            )


def _export_profile(user: User) -> dict[str, Any]:
    return {**AccountSerializer(user).data, "tokens": TokenSerializer(user.tokens, many=True).data}


def _load_profile(user: User, data: Any) -> None:
    # `shares_saves` stays as it is: consent was given to one installation, not to any other.
    # So does `email`: whoever wrote the file could otherwise have reset links sent to them.
    profile = validated(AccountSerializer, data)
    user.unified_explanations = profile.get("unified_explanations", user.unified_explanations)
    user.save(update_fields=["unified_explanations"])


register("account", _export_profile, _load_profile)
