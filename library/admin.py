from django.contrib import admin

from common.admin import ReadOnlyAdmin
from library.models import Entry, Import


@admin.register(Import)
class ImportAdmin(ReadOnlyAdmin):
    list_display = ["name", "owner", "created"]
    list_select_related = ["owner"]
    search_fields = ["name", "owner__username"]
    view_on_site = False  # only its owner can open it


@admin.register(Entry)
class EntryAdmin(ReadOnlyAdmin):
    list_display = ["id", "source", "position", "status", "lookup"]
    list_select_related = ["source"]
    list_filter = ["status", "lookup"]
    ordering = ["-id"]
