"""Where a request came from."""

from django.conf import settings
from django.http import HttpRequest


def client_address(request: HttpRequest) -> str | None:
    """Only the last forwarded address counts: our proxy wrote it, the client wrote the others."""
    forwarded = request.headers.get("X-Forwarded-For")
    if settings.BEHIND_TLS_PROXY and forwarded:
        return forwarded.rpartition(",")[2].strip()
    return request.META.get("REMOTE_ADDR")
