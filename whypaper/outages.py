"""The answer to a request that failed. A full disk or a lost database is named, with a 503."""

import sys
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.defaults import page_not_found

from common.errors import plain_answer
from common.outages import outage

FAULT = "The fault is ours, and it is in the server's log. What you saved before it is safe."
RETRY_SECONDS = 30


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`, which also sees errors in middleware. It reads no database."""
    cause = outage(sys.exception())
    message = cause or FAULT
    status = HTTPStatus.SERVICE_UNAVAILABLE if cause else HTTPStatus.INTERNAL_SERVER_ERROR
    response = plain_answer(request, message, status) or HttpResponse(
        render_to_string("500.html", {"message": message}), status=status
    )
    if cause:
        response["Retry-After"] = RETRY_SECONDS
    return response


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    plain = plain_answer(request, "There is nothing at this address.", HTTPStatus.NOT_FOUND)
    return plain or page_not_found(request, exception)
