"""The answer to a request that failed. A full disk or a lost database is named, with a 503."""

import errno
import sys
from http import HTTPStatus

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

FAULT = "The fault is ours, and it is in the server's log. What you saved before it is safe."
DISK_FULL = "The server's disk is full. What you saved before is safe; please tell the admin."
NO_DATABASE = "The database is not answering. What you saved before is safe; try again in a minute."
RETRY_SECONDS = 30


def outage(error: BaseException | None) -> str | None:
    """What to tell a reader, if the machine is at fault and not the program."""
    if isinstance(error, OSError):
        return DISK_FULL if error.errno in (errno.ENOSPC, errno.EDQUOT) else None
    if not isinstance(error, OperationalError | InterfaceError):
        return None
    cause = error.__cause__
    code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None)
    if code in ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE", "53100"):
        return DISK_FULL
    return None if code == "SQLITE_ERROR" else NO_DATABASE  # SQLite's name for wrong SQL


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`, which also sees errors in middleware. It reads no database."""
    cause = outage(sys.exception())
    message = cause or FAULT
    status = HTTPStatus.SERVICE_UNAVAILABLE if cause else HTTPStatus.INTERNAL_SERVER_ERROR
    headers = {"Retry-After": str(RETRY_SECONDS)} if cause else {}
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status, headers=headers)
    if "HX-Request" in request.headers:
        return HttpResponse(message, "text/plain; charset=utf-8", status, headers=headers)
    page = render_to_string("500.html", {"message": message})
    return HttpResponse(page, status=status, headers=headers)
