"""A study's rows in admin. Each experimenter sees only those of their own studies."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from common.admin import ReadOnlyAdmin, copyable
from studies.enrolment import withdraw
from studies.models import Answer, Candidate, Event, Mark, Measure, Participant, PersonalLink


class OwnRows(ReadOnlyAdmin):
    owner_path = "participant__study__owner"
    in_index = False  # the study's own pages lead to most of these

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).filter(**{self.owner_path: request.user})

    def get_model_perms(self, request: HttpRequest) -> dict[str, bool]:
        return super().get_model_perms(request) if self.in_index else {}

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("studies.change_study")

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Participant)
class ParticipantAdmin(OwnRows):
    owner_path, in_index = "study__owner", True
    list_display = ["pseudonym", "study", "kind", "arm", "status", "consented"]
    list_filter = [("study", admin.RelatedOnlyFieldListFilter), "kind"]
    fields = ["study", "arm", "conditions", "topics", "status", "finished", "link_to_resume"]
    search_fields = ["=pseudonym", "=panel_id"]
    search_help_text = "A pseudonym or a panel's id. Deleting a participant withdraws them."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Participant]:
        found = super().get_queryset(request).filter(withdrawn=False)
        return found.exclude(kind=Participant.Kind.PREVIEW)

    def link_to_resume(self, participant: Participant) -> str:
        return copyable(participant.resume_link)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_view_permission(request)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        counts = {"participants, with all their data": len(objs)}
        return [str(each) for each in objs], counts, set(), []

    def delete_model(self, request: HttpRequest, obj: Participant) -> None:
        withdraw(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Participant]) -> None:
        for participant in queryset:
            withdraw(participant)


@admin.register(Event)
class EventAdmin(OwnRows):
    in_index = True
    list_display = ["time", "participant", "position", "action"]
    search_fields = ["=participant__pseudonym", "=action"]


@admin.register(Answer)
class AnswerAdmin(OwnRows):
    list_display = ["participant", "position", "item", "value"]


@admin.register(Measure)
class MeasureAdmin(OwnRows):
    list_display = ["participant", "condition", "name", "value"]


@admin.register(PersonalLink)
class PersonalLinkAdmin(OwnRows):
    owner_path = "study__owner"
    list_display = ["note", "study", "used"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_view_permission(request)


@admin.register(Candidate)
class CandidateAdmin(OwnRows):
    owner_path = "feed__study__owner"
    list_display = ["feed", "paper_id"]
    fields = ["feed", "paper_id"]  # its pool would tell a labeller the others' marks


@admin.register(Mark)
class MarkAdmin(OwnRows):
    owner_path = "labeller"
    list_display = ["candidate", "relevant"]
