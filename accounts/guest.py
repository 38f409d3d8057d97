"""The demo's reader, who has no password and is never an admin.

A demo that only this machine can reach signs visitors in by itself. Any other asks for the key
in the address that `serve` prints.
"""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import salted_hmac

from accounts.models import User

USERNAME = "demo"


def is_guest(user: User) -> bool:
    return settings.DEMO and user.username == USERNAME


def guest() -> User | None:
    if not settings.DEMO:
        return None
    return User.objects.filter(
        username=USERNAME, is_active=True, is_staff=False, is_superuser=False
    ).first()


def guest_key() -> str:
    return salted_hmac("accounts.guest", "", algorithm="sha256").hexdigest()[:32]


def guest_address() -> str:
    path = "/" if _site_is_local() else reverse("accounts:demo", args=[guest_key()])
    return settings.SITE_URL + path


def needs_no_key(request: HttpRequest) -> bool:
    direct = "X-Forwarded-For" not in request.headers
    return direct and _site_is_local() and _is_loopback(request.META["REMOTE_ADDR"])


def _site_is_local() -> bool:
    return _is_loopback(urlsplit(settings.SITE_URL).hostname or "")


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
