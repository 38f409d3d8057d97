"""All of a reader's data as one JSON document. Each app adds its part from its own archive.py."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from accounts.models import User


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
