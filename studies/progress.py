"""Moving a participant through their steps."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from studies import log
from studies.models import Answer, Measure, Participant
from studies.steps import KINDS
from studies.steps.base import StepKind

# Answers that a page sends as its clock runs out need a moment to arrive.
GRACE = timedelta(seconds=10)


def current_step(participant: Participant) -> StepKind:
    return KINDS[participant.step.kind](participant)


def _claim(participant: Participant, started: bool) -> bool:
    """Holds the participant's row. False if another request has begun or ended this step."""
    rows = Participant.objects.select_for_update(no_key=True).filter(pk=participant.pk)
    return bool(rows.filter(position=participant.position, step_started__isnull=not started))


@transaction.atomic
def begin(step: StepKind) -> None:
    """The clock starts when a step is first shown, not when the one before it ends."""
    participant = step.participant
    if not _claim(participant, started=False):
        participant.refresh_from_db()
        return
    on_screen = step.begin()
    participant.step_started = timezone.now()
    participant.save(update_fields=["step_started", "notes"])
    log.record(participant, "step_started", **on_screen)


@transaction.atomic
def finish(step: StepKind, answers: dict[str, Any]) -> None:
    participant, now = step.participant, timezone.now()
    if not participant.step_started or not _claim(participant, started=True):
        return
    ended = min(now, step.deadline or now)
    seconds = round((ended - participant.step_started).total_seconds(), 3)
    outcome = step.outcome(answers)
    if step.timed:
        outcome.measures[f"{step.step.key}-seconds"] = seconds
    if not participant.is_preview:
        for answer in outcome.answers:
            answer.participant, answer.position = participant, participant.position
        Answer.objects.bulk_create(outcome.answers)
        where = {"condition": step.step.condition_key, "topic": step.step.topic_key}
        Measure.objects.bulk_create(
            Measure(participant=participant, name=name, value=value, **where)
            for name, value in outcome.measures.items()
        )
    log.record(participant, "step_finished", seconds=seconds, timed_out=ended < now)
    participant.position += 1
    participant.step_started = None
    if participant.position == len(participant.plan) - 1:
        participant.finished = now
    participant.save(update_fields=["position", "step_started", "notes", "session", "finished"])


def is_overdue(step: StepKind, grace: timedelta = timedelta()) -> bool:
    return bool(step.deadline and timezone.now() > step.deadline + grace)
