"""The one ownership check. Another person's object answers 404, as if it did not exist."""

from typing import Any, cast

from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from accounts.models import User


def reader(request: HttpRequest) -> User:
    """The signed-in user. Middleware turns visitors away before a view runs."""
    return cast(User, request.user)


def owned[M: Model](source: type[M] | QuerySet[M], request: HttpRequest, **lookup: Any) -> M:
    return get_object_or_404(source, owner=reader(request), **lookup)


def account_holder(request: HttpRequest) -> User:
    """The signed-in user, unless a study made the account: then it is the study's to manage."""
    if reader(request).is_participant:
        raise PermissionDenied("A study's participants have no account to manage.")
    return reader(request)
