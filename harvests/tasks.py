from datetime import timedelta

from django.tasks import task

from common.schedule import every
from harvests import uploads
from harvests.models import Status, Upload
from harvests.running import due_harvests, run_harvests
from harvests.sources.offline import unless_offline


@every(timedelta(hours=1))
@task()
@unless_offline
def harvest_due() -> str:
    """Each harvest is due once a day; looking hourly catches up after the machine was off."""
    runs = run_harvests(due_harvests())
    if retries := [run.harvest.due for run in runs if run.status == Status.POSTPONED]:
        harvest_due.using(run_after=min(retries)).enqueue()
    return "\n".join(map(str, runs)) or "Nothing was due."


@task()
def import_upload(upload_id: int) -> str:
    upload = Upload.objects.get(pk=upload_id)
    uploads.import_upload(upload)
    return f"{upload.name}: {upload.message or upload.summary}"
