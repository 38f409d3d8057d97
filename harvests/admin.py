from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from harvests import tasks
from harvests.following import follow
from harvests.models import Harvest, Run, Upload

OUTCOME = ("started", "finished", "status", "summary", "message")


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class Runs(ReadOnly, admin.TabularInline[Run, Harvest]):
    model = Run
    fields = readonly_fields = OUTCOME
    can_delete = False


@admin.register(Harvest)
class HarvestAdmin(admin.ModelAdmin[Harvest]):
    list_display = ("__str__", "name", "followed", "caught_up", "due", "last_outcome")
    list_filter = ("followed", "kind")
    readonly_fields = ("kind", "query", "since", "resume_from", "caught_up", "due", "failures")
    fields = ("name", "followed", *readonly_fields)
    inlines = [Runs]
    actions = ["harvest_now"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False  # the set-up page checks what it is given

    def get_queryset(self, request: HttpRequest) -> QuerySet[Harvest]:
        return Harvest.objects.with_last_run()

    def last_outcome(self, harvest: Harvest) -> str:
        return harvest.last_run.outcome if harvest.last_run else "not run yet"

    @admin.action(description="Harvest now", permissions=["change"])
    def harvest_now(self, request: HttpRequest, harvests: QuerySet[Harvest]) -> None:
        for harvest in harvests:
            follow(harvest.kind, harvest.query)
        tasks.harvest_due.enqueue()
        self.message_user(request, "The harvest starts in a moment.")


@admin.register(Run)
class RunAdmin(ReadOnly, admin.ModelAdmin[Run]):
    list_display = ("harvest", *OUTCOME)
    list_filter = ("status", "harvest")


@admin.register(Upload)
class UploadAdmin(ReadOnly, admin.ModelAdmin[Upload]):
    list_display = ("name", *OUTCOME)
    exclude = ("file",)
