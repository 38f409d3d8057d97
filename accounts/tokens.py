"""API tokens. Only a digest is stored; 256 random bits need no salt or slow hash."""

import hashlib
import secrets
from datetime import timedelta

from django.utils import timezone

from accounts.models import ApiToken, User
from common.errors import Refusal
from common.outages import if_there_is_room

PREFIX = "wp_"
HINT_LENGTH = 8
# Writes queue on SQLite, so most requests must not make one.
LAST_USE_PRECISION = timedelta(hours=1)


def create_token(owner: User, name: str) -> tuple[ApiToken, str]:
    """The stored token and its secret, which cannot be had again."""
    if owner.is_participant:
        raise Refusal("A study's participants cannot have API tokens.")
    secret = PREFIX + secrets.token_urlsafe(32)
    token = owner.tokens.create(name=name, digest=_digest(secret), hint=secret[:HINT_LENGTH])
    return token, secret


def use_token(secret: str) -> ApiToken | None:
    tokens = ApiToken.objects.select_related("owner")
    try:
        token = tokens.get(digest=_digest(secret))
    except ApiToken.DoesNotExist:
        return None
    if token.owner.is_participant or not token.owner.is_active:
        return None
    now = timezone.now()
    if not token.last_used_at or now - token.last_used_at > LAST_USE_PRECISION:
        with if_there_is_room():
            tokens.filter(pk=token.pk).update(last_used_at=now)
    return token


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
