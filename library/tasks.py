from datetime import timedelta

from django.tasks import task

from common.schedule import every
from library.lookups import look_up_waiting


# On a schedule too, for what waits because a service was down or the site was offline.
@every(timedelta(minutes=30))
@task()
def look_up_imported_ids() -> str:
    return f"{look_up_waiting():,} records were looked up."
