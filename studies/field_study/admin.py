from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from common.admin import ReadOnlyAdmin
from common.downloads import csv_download
from studies.field_study.models import Consent, FieldEvent, FieldStudy
from studies.field_study.report import log_table, report


@admin.register(FieldStudy)
class FieldStudyAdmin(admin.ModelAdmin[FieldStudy]):
    when_empty = "A field study logs how consenting attendees use a conference's sliders."
    list_display = ["__str__", "is_open"]
    actions = ["download_log"]

    def get_readonly_fields(self, request: HttpRequest, obj: FieldStudy | None = None) -> list[str]:
        """What people agreed to cannot be changed under them."""
        if not obj:
            return []
        is_agreed_to = obj.consents.filter(given=True).exists()
        return ["conference", *(["consent_text"] if is_agreed_to else []), "report"]

    def report(self, study: FieldStudy) -> str:
        context = {"usages": report(study), "agreed": study.consents.filter(given=True).count()}
        return render_to_string("field_study/report.html", context)

    @admin.action(description="Download the log of one study", permissions=["view"])
    def download_log(self, request: HttpRequest, chosen: QuerySet[Any]) -> HttpResponse | None:
        if len(chosen) != 1:
            self.message_user(request, "Choose one study.", "error")
            return None
        return csv_download(log_table(chosen[0]), "field-study-log.csv")


@admin.register(Consent)
class ConsentAdmin(ReadOnlyAdmin):
    list_display = ["pseudonym", "study", "given", "answered"]
    exclude = ["user"]


@admin.register(FieldEvent)
class FieldEventAdmin(ReadOnlyAdmin):
    list_display = ["time", "consent", "tuner", "action", "target", "value"]
    list_filter = ["consent__study", "tuner", "action"]
