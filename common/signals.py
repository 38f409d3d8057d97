"""Pages announce what the reader did and saw, without knowing who listens."""

from typing import Any

from django.dispatch import Signal
from django.http import HttpRequest

reader_acted = Signal()  # request, action, details


def announce(request: HttpRequest, action: str, **details: Any) -> None:
    reader_acted.send(None, request=request, action=action, details=details)
