from datetime import timedelta

from django.tasks import task
from django.utils import timezone

from common.schedule import every
from studies.models import Participant

PREVIEW_LIFETIME = timedelta(hours=1)


@every(timedelta(hours=1))
@task()
def remove_abandoned_previews() -> str:
    idle = Participant.objects.filter(
        kind=Participant.Kind.PREVIEW, last_seen__lt=timezone.now() - PREVIEW_LIFETIME
    )
    count = idle.count()
    idle.delete()
    return f"Previews removed: {count}"
