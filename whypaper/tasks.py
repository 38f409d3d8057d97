from datetime import timedelta

from django.core.management import call_command
from django.tasks import task
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from common.schedule import every

KEEP_RESULTS = timedelta(days=30)


@every(timedelta(days=1))
@task()
def tidy_up() -> str:
    call_command("clearsessions")
    old = DBTaskResult.objects.filter(finished_at__lt=timezone.now() - KEEP_RESULTS)
    return f"Old job results removed: {old.delete()[0]}"
