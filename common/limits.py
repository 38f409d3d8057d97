"""Refusals of input that is past the limits in the settings."""

from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from common.errors import Refusal, refusal_page

FORM_OVERHEAD_BYTES = 64 * 1024


def check_query_length(query: str) -> None:
    if len(query) > settings.MAX_QUERY_LENGTH:
        raise Refusal(f"A query can have at most {settings.MAX_QUERY_LENGTH:,} characters.")


class UploadLimitMiddleware(MiddlewareMixin):
    """Goes by the declared length, before any of the body is read."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if "Transfer-Encoding" in request.headers:  # Django would take the body for empty
            message = "Send the body with a Content-Length, not in chunks."
            return refusal_page(request, message, HTTPStatus.LENGTH_REQUIRED)
        declared = str(request.META.get("CONTENT_LENGTH", ""))
        length = int(declared) if declared.isdecimal() else 0
        most_text = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if length > settings.MAX_UPLOAD_BYTES + FORM_OVERHEAD_BYTES:
            message = f"An upload can be at most {settings.MAX_UPLOAD_BYTES / 2**20:g} MB."
        elif length > most_text and request.content_type != "multipart/form-data":
            message = f"Text can be at most {most_text / 2**20:g} MB. Upload it as a file."
        else:
            return None
        return refusal_page(request, message, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
