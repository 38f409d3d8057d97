"""Keeps secrets out of the log, whichever library writes the line."""

import logging
import re

from django.conf import settings

HIDDEN = "[hidden]"
# Shorter passwords are words such as "whypaper", and hiding those would give them away.
SHORTEST_SECRET = 12
# An API token, or a long random part of a path: a link's code. Names in code are lower case.
_CODE = re.compile(r"wp_[\w-]{20,}|(?:(?<=/)|(?<=%2F))(?=[a-z_-]*[A-Z\d])[\w-]{20,}", re.ASCII)


class DiscreetFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")

    def format(self, record: logging.LogRecord) -> str:
        if record.name == "django.security.DisallowedHost":
            record.exc_info = None
        text = super().format(record).replace("to ALLOWED_HOSTS", "to WHYPAPER_HOSTS")
        for secret in _configured_secrets():
            text = text.replace(secret, HIDDEN)
        return _CODE.sub(HIDDEN, text)


def _configured_secrets() -> list[str]:
    secrets = (
        settings.SECRET_KEY,
        settings.OPENALEX_KEY,
        settings.MAIL_SERVER.get("password"),
        settings.DATABASES["default"].get("PASSWORD"),
    )
    return [str(secret) for secret in secrets if len(str(secret)) >= SHORTEST_SECRET]
