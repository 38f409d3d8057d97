from datetime import datetime, timedelta
from typing import Any, ClassVar

from django.apps import apps
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.tasks import TaskResultStatus
from django.utils.text import Truncator, capfirst
from django_tasks_db.admin import DBTaskResultAdmin
from django_tasks_db.models import DBTaskResult

from common.discovery import app_modules
from common.schedule import INTERVALS
from whypaper.jobs.schedule import NEVER
from whypaper.models import ScheduledJob

admin.site.index_title = "Admin"
admin.site.enable_nav_sidebar = False  # the front page holds it all, and lists need the width

# Libraries name these after themselves.
apps.get_app_config("axes").verbose_name = "Sign-in"
apps.get_app_config("django_tasks_database").verbose_name = "Upkeep"
DBTaskResult._meta.verbose_name, DBTaskResult._meta.verbose_name_plural = "job", "jobs"

admin.site.unregister(DBTaskResult)


def _in_words(task_path: str) -> str:
    return capfirst(task_path.rpartition(".")[2].replace("_", " "))


class JobFilter(admin.SimpleListFilter):
    title, parameter_name = "job", "task_path"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        paths = DBTaskResult.objects.order_by().values_list("task_path", flat=True).distinct()
        return [(path, _in_words(path)) for path in sorted(paths, key=_in_words)]

    def queryset(self, request: HttpRequest, jobs: QuerySet[Any]) -> QuerySet[Any]:
        return jobs.filter(task_path=self.value()) if self.value() else jobs


@admin.register(DBTaskResult)
class JobAdmin(DBTaskResultAdmin):
    list_display: Any = ["job", "status", "outcome", "enqueued_at", "took", "attempts"]
    list_filter: ClassVar[Any] = ["status", JobFilter]
    actions = ["run_again"]

    def job(self, job: DBTaskResult) -> str:
        return _in_words(job.task_path)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["subtitle"] = self.job(context["original"])
        return super().render_change_form(request, context, *args, **kwargs)

    def outcome(self, job: DBTaskResult) -> str | None:
        if job.traceback:
            _, _, message = job.traceback.rpartition(f"\n{job.exception_class_path}: ")
            text = job.traceback.splitlines()[-1] if message == job.traceback else message
        elif job.return_value is None:
            return None
        else:
            # A job reports in a sentence. Anything else is data for the page that waits for it.
            text = job.return_value if isinstance(job.return_value, str) else "Done."
        return Truncator(text).chars(200)

    def took(self, job: DBTaskResult) -> timedelta | None:
        if not (job.started_at and job.finished_at):
            return None
        return timedelta(seconds=round((job.finished_at - job.started_at).total_seconds()))

    def attempts(self, job: DBTaskResult) -> int:
        return len(job.worker_ids)

    def has_run_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("django_tasks_database.change_dbtaskresult")

    @admin.action(description="Run the selected failed jobs again", permissions=["run"])
    def run_again(self, request: HttpRequest, jobs: QuerySet[DBTaskResult]) -> None:
        count = jobs.filter(status=TaskResultStatus.FAILED).update(
            status=TaskResultStatus.READY,
            worker_ids=[],
            finished_at=None,
            exception_class_path="",
            traceback="",
        )
        self.message_user(request, f"Jobs put back in the queue: {count}")


@admin.register(ScheduledJob)
class ScheduledJobAdmin(admin.ModelAdmin[ScheduledJob]):
    list_display = ["job", "enqueued_at", "next_run"]
    readonly_fields = ["task_path"]
    actions = ["run_now"]

    def job(self, job: ScheduledJob) -> str:
        return _in_words(job.task_path)

    @admin.action(description="Run the selected jobs now", permissions=["change"])
    def run_now(self, request: HttpRequest, jobs: QuerySet[ScheduledJob]) -> None:
        self.message_user(request, f"Jobs made due: {jobs.update(enqueued_at=NEVER)}")

    def next_run(self, job: ScheduledJob) -> datetime | None:
        app_modules("tasks")
        return job.enqueued_at + INTERVALS[job.task_path] if job.task_path in INTERVALS else None

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
