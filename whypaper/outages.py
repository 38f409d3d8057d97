"""The answer to a request that failed. A full disk or a lost database is named, with a 503."""

import sys
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from common.outages import outage

FAULT = "The fault is ours, and it is in the server's log. What you saved before it is safe."
RETRY_SECONDS = 30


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
