"""One way to say no: plain functions raise `Refusal`, and each interface shows its message."""

from http import HTTPStatus
from typing import TYPE_CHECKING, Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

if TYPE_CHECKING:
    from rest_framework.response import Response


class Refusal(Exception):
    """Input that cannot be used. The message names the cause, in words meant for the reader."""

    status = HTTPStatus.BAD_REQUEST


class Unavailable(Refusal):
    """The input is fine, but the site cannot serve it just now."""

    status = HTTPStatus.SERVICE_UNAVAILABLE


def plain_answer(request: HttpRequest, message: str, status: int) -> HttpResponse | None:
    """For a program or a page's script; None for a browser that wants a whole page."""
    if request.path.startswith(("/api/", "/recommendations/")):
        return JsonResponse({"detail": message}, status=status)
    if "HX-Request" in request.headers:  # static/js/site.js shows the text as a notice
        return HttpResponse(message, content_type="text/plain; charset=utf-8", status=status)
    return None


def refusal_page(request: HttpRequest, message: str, status: int) -> HttpResponse:
    context = {"message": message, "passing": status == HTTPStatus.SERVICE_UNAVAILABLE}
    return plain_answer(request, message, status) or render(
        request, "refusal.html", context, status=status
    )


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refusal):
            return refusal_page(request, str(error), error.status)
        return None


def api_exception_handler(error: Exception, context: dict[str, Any]) -> Response | None:
    # DRF is slow to import, and loads the authentication classes, whose models may not be ready.
    from rest_framework.response import Response
    from rest_framework.views import exception_handler

    if isinstance(error, Refusal):
        return Response({"detail": str(error)}, status=error.status)
    return exception_handler(error, context)
