from typing import Any

from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import User
from common.signals import reader_acted
from papers.keeping import hold_generations
from studies import log
from studies.advisor_task import results, step  # noqa: F401 - they register the task
from studies.middleware import step_of
from studies.models import Participant, Study


@receiver(reader_acted)
def log_action(request: HttpRequest, action: str, details: dict[str, Any], **_: Any) -> None:
    if current := step_of(request):
        log.record(current.participant, action, **details)


@hold_generations
def frozen_generations() -> set[str]:
    previews = Participant.objects.filter(kind=Participant.Kind.PREVIEW)
    rows = (Study.objects.all(), previews)
    return {name for each in rows for name in each.values_list("generation", flat=True) if name}


@receiver(post_delete, sender=Participant)
def delete_account(instance: Participant, origin: Any, **_: Any) -> None:
    """The account that a study made goes with its participant; a reader's own never does."""
    if not isinstance(origin, User) and getattr(origin, "model", None) is not User:
        User.objects.filter(pk=instance.user_id or 0, is_participant=True).delete()
