"""Addresses: the one that a request came from, and those that the site hands out."""

import secrets

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse


def client_address(request: HttpRequest) -> str | None:
    """Only the last forwarded address counts: our proxy wrote it, the client wrote the others."""
    forwarded = request.headers.get("X-Forwarded-For")
    if settings.BEHIND_TLS_PROXY and forwarded:
        return forwarded.rpartition(",")[2].strip()
    return request.META.get("REMOTE_ADDR")


def site_address(route: str, *arguments: object) -> str:
    """In full, for e-mail and other places outside a page."""
    return settings.SITE_URL + reverse(route, args=arguments)


def new_secret() -> str:
    """32 characters for an address that only its holder may know."""
    return secrets.token_urlsafe(24)
