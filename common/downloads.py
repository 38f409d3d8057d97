"""Answers that a browser saves as a file."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header


def download(content: bytes | str, name: str, content_type: str) -> HttpResponse:
    headers = {
        "Content-Disposition": content_disposition_header(True, name),
        "Cache-Control": "no-store",
    }
    return HttpResponse(content, content_type=content_type, headers=headers)


def csv_download(table: str, name: str) -> HttpResponse:
    """With a byte-order mark, without which Excel misreads accents."""
    return download(table.encode("utf-8-sig"), name, "text/csv; charset=utf-8")
