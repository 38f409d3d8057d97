"""Harvests are changed on the set-up page; here is the history of their runs."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from common.admin import ReadOnlyAdmin
from harvests.models import Harvest, Pace, Run, Upload

OUTCOME = ("started", "finished", "status", "summary", "message")


class Runs(admin.TabularInline[Run, Harvest]):
    model = Run
    fields = readonly_fields = OUTCOME
    can_delete = False
    max_num = 0


@admin.register(Harvest)
class HarvestAdmin(ReadOnlyAdmin):
    when_empty = "Follow a field or a topic under Paper sources, and it is listed here."
    list_display = ("__str__", "name", "followed", "caught_up", "due", "last_outcome")
    list_filter = ("followed", "kind")
    inlines = [Runs]

    def has_delete_permission(self, request: HttpRequest, obj: Harvest | None = None) -> bool:
        return False  # it may be running; unfollowing stops it cleanly

    def get_queryset(self, request: HttpRequest) -> QuerySet[Harvest]:
        return Harvest.objects.with_last_run()

    def last_outcome(self, harvest: Harvest) -> str:
        return harvest.last_run.outcome if harvest.last_run else "not run yet"


@admin.register(Run)
class RunAdmin(ReadOnlyAdmin):
    list_display = ("harvest", *OUTCOME)
    list_filter = ("status", "harvest")


@admin.register(Upload)
class UploadAdmin(ReadOnlyAdmin):
    list_display = ("name", *OUTCOME)
    exclude = ("file",)


@admin.register(Pace)
class PaceAdmin(ReadOnlyAdmin):
    list_display = ("service", "not_before", "reason")
