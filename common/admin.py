"""What the apps' admin classes share."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html


class ReadOnlyAdmin(admin.ModelAdmin[Any]):
    """For tables that only the product's own code may write.

    Rows can be deleted, since deleting an account must take its rows along.
    """

    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class AfterDeleting(admin.ModelAdmin[Any]):
    """Admin deletes one row and several by different methods; `deleted` follows both."""

    def deleted(self) -> None:
        raise NotImplementedError

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        super().delete_model(request, obj)
        self.deleted()

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        super().delete_queryset(request, queryset)
        self.deleted()


def copyable(link: str) -> str:
    return format_html(
        '<span><input aria-label="Link" size="32" value="{}" readonly> '
        '<button type="button" class="button" data-copy-link>Copy</button></span>',
        link,
    )
