"""Oversized requests are refused by their declared length, before any of the body is read."""

from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin

from common.errors import refusal_page

FORM_OVERHEAD_BYTES = 64 * 1024


class UploadLimitMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if not length.isdecimal() or int(length) <= settings.MAX_UPLOAD_BYTES + FORM_OVERHEAD_BYTES:
            return None
        message = f"An upload can be at most {settings.MAX_UPLOAD_BYTES // 2**20} MB."
        status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
        if request.path.startswith("/api/"):
            return JsonResponse({"detail": message}, status=status)
        return refusal_page(request, message, status)
