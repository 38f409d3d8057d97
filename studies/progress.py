"""Moving a participant through their steps."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from studies import log
from studies.models import Answer, Measure, Participant, Study
from studies.steps import KINDS
from studies.steps.base import StepKind
from studies.steps.surveys import MOST_TEXT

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


def save_draft(step: StepKind, given: Mapping[str, Any]) -> None:
    """Changes only the answers in `given`, so that a second tab cannot blank the others."""
    names = step.form().fields.keys() & given.keys()
    new = {name: given[name].replace("\0", "").replace("\r", "")[:MOST_TEXT] for name in names}
    step.participant.notes["draft"] = step.draft | new
    step.participant.save(update_fields=["notes"])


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
    participant.notes.update(draft={}, timed_out=ended < now)
    participant.position += 1
    participant.step_started = None
    if participant.position == len(participant.plan) - 1:
        participant.finished = now
    participant.save(update_fields=["position", "step_started", "notes", "session", "finished"])


def time_out(step: StepKind) -> None:
    """Ends the step with those of its saved answers that are valid."""
    form = step.form(step.draft)
    form.is_valid()
    finish(step, form.cleaned_data)


def time_out_absentees(study: Study) -> None:
    """Someone who closed the tab in a timed task may never make the request that would end it."""
    for participant in study.participants.filter(step_started__isnull=False, finished=None):
        if is_overdue(step := current_step(participant), GRACE):
            time_out(step)


def is_overdue(step: StepKind, grace: timedelta = timedelta()) -> bool:
    return bool(step.deadline and timezone.now() > step.deadline + grace)
