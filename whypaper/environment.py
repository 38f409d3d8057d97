"""Reads settings from the environment. A value that cannot be used is refused by its name."""

import logging
import os
import warnings
from collections.abc import Callable
from email.errors import MessageError
from email.headerregistry import Address
from email.utils import unquote
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import environ
from django.core.exceptions import ImproperlyConfigured

_SWITCHES = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}
_IN_PASSWORDS = "Write a password's / # ? @ or % as %2F, %23, %3F, %40 or %25."


class BadSetting(Exception):
    """The message never quotes the value, which may hold a password."""


def text(name: str, default: str = "") -> str:
    return os.environ.get(f"WHYPAPER_{name}", default).strip()


def switch(name: str) -> bool:
    return _read(name, "false", lambda value: _SWITCHES[value.lower()], "true or false.")


def whole_number(name: str, default: int, least: int) -> int:
    wanted = f"a whole number, {least} or more."
    return _read(name, str(default), lambda value: _at_least(int(value), least), wanted)


def exponent(name: str, default: str) -> float:
    return _read(name, default, lambda value: _at_least(float(value), 0), "0 or more, or inf.")


def time_zone(name: str) -> str:
    return _read(name, "UTC", lambda value: ZoneInfo(value).key, "a zone such as Europe/London.")


def log_level(name: str) -> int:
    levels = logging.getLevelNamesMapping()
    wanted = "DEBUG, INFO, WARNING or ERROR."
    return _read(name, "WARNING", lambda value: levels[value.upper()], wanted)


def web_address(name: str, default: str, *, has_path: bool = True) -> str:
    def checked(value: str) -> str:
        parts = urlsplit(value)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError
        if not has_path and (parts.path.strip("/") or parts.query or parts.fragment):
            raise ValueError
        return value.rstrip("/")

    ending = "." if has_path else ", and has no path."
    return _read(name, default, checked, f"an address that starts with https:// or http://{ending}")


def folder(name: str, default: Path | str) -> Path:
    def made(value: str) -> Path:
        path = Path(value).expanduser().resolve()
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not os.access(path, os.W_OK):
            raise PermissionError
        return path

    return _read(name, str(default), made, "a folder that this user can write in, or can make.")


def mail_server(name: str) -> dict[str, Any]:
    """The options of Django's SMTP backend."""

    def parsed(value: str) -> dict[str, Any]:
        config = environ.Env.email_url_config(value)
        if not (value.lower().startswith("smtp") and config["EMAIL_HOST"]):
            raise ValueError
        return {
            "host": config["EMAIL_HOST"],
            "port": config["EMAIL_PORT"],
            "username": config["EMAIL_HOST_USER"],
            "password": config["EMAIL_HOST_PASSWORD"],
            "use_tls": config.get("EMAIL_USE_TLS"),
            "use_ssl": config.get("EMAIL_USE_SSL"),
        }

    wanted = f"like smtp+tls://user:password@host:587. {_IN_PASSWORDS}"
    return _read(name, "", parsed, wanted)


def sender(name: str, default: str) -> str:
    def parsed(value: str) -> str:
        shown, _, address = value.removesuffix(">").rpartition("<")
        # An Address quotes the name, which one with a full stop or a comma needs.
        return str(Address(unquote(shown.strip()), addr_spec=address.strip()))

    return _read(name, default, parsed, "like Whypaper <papers@example.org>.")


def database(name: str) -> dict[str, Any]:
    def parsed(value: str) -> dict[str, Any]:
        with warnings.catch_warnings(action="ignore"):  # the library's warning quotes the value
            config = environ.Env.db_url_config(value)
        if not config["ENGINE"].endswith(("postgresql", "sqlite3")) or "@" in config["NAME"]:
            raise ValueError
        return config

    wanted = f"like postgres://user:password@host/name. {_IN_PASSWORDS}"
    return _read(name, "", parsed, wanted, prefix="")


def _read[T](
    name: str, default: str, parse: Callable[[str], T], wanted: str, prefix: str = "WHYPAPER_"
) -> T:
    try:
        return parse(os.environ.get(prefix + name, "").strip() or default)
    except ValueError, LookupError, OSError, ImproperlyConfigured, MessageError:
        raise BadSetting(f"{prefix}{name} must be {wanted}") from None


def _at_least[N: (int, float)](value: N, least: int) -> N:
    if not value >= least:  # nan fails too
        raise ValueError
    return value
