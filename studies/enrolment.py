"""Joining a study and leaving it."""

import random

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import User
from common.addresses import new_secret
from common.errors import Refusal
from papers.corpus import current_corpus
from studies import log
from studies.assignment import Cell, assign
from studies.models import Participant, PersonalLink, Study

MOST_PANEL_ID = 200
TAKEN_PART = (
    "You have already taken part in this study, or begun to. To carry on, use the browser in which "
    "you began, or ask the researchers for a link."
)


def locked(study: Study) -> Study:
    """The study afresh. Arrivals and edits queue here until their transaction ends."""
    return Study.objects.select_for_update(no_key=True).get(pk=study.pk)


def places_taken(study: Study, kind: str) -> QuerySet[Participant]:
    at_work = Q(last_seen__gte=study.idle_since())
    return study.participants.filter(Q(finished__isnull=False) | at_work, kind=kind)


def check_admission(
    study: Study, panel_id: str = "", link: PersonalLink | None = None, kind: str = "real"
) -> None:
    if study.state != Study.State.OPEN:
        when = "has not opened yet" if study.state == Study.State.DRAFT else "has closed"
        raise Refusal(f"This study {when}.")
    if link:
        if PersonalLink.objects.filter(pk=link.pk, used=True).exists():
            raise Refusal("This link has been used, and each admits one person once.")
    elif not study.has_shared_link:
        raise Refusal("This study admits people by personal links only.")
    elif study.panel_parameter:
        # Braces are a placeholder that the panel did not fill in.
        readable = panel_id.isprintable() and "{" not in panel_id
        if not (readable and 0 < len(panel_id) <= MOST_PANEL_ID):
            raise Refusal("This link lacks your panel's id. Open the study from the panel's site.")
        if study.participants.filter(panel_digest=panel_digest(study, panel_id)).exists():
            raise Refusal(TAKEN_PART)
    if places_taken(study, kind).count() >= study.places:
        raise Refusal("All places in this study are taken just now. Thank you for your interest.")


def panel_digest(study: Study, panel_id: str) -> str:
    """Outlasts a withdrawal, to refuse a second turn without keeping the id."""
    digest = salted_hmac(study.link_code, panel_id.casefold(), algorithm="sha256")
    return digest.hexdigest() if panel_id else ""


@transaction.atomic
def enrol(
    study: Study, panel_id: str = "", link: PersonalLink | None = None, kind: str = "real"
) -> Participant:
    """Call it when consent is given, and not before."""
    study = locked(study)
    check_admission(study, panel_id, link, kind)
    study.arrivals += 1
    study.save(update_fields=["arrivals"])
    rows = places_taken(study, kind).values_list("arm", "conditions", "topics")
    taken = [Cell(arm, tuple(conditions), tuple(topics)) for arm, conditions, topics in rows]
    draw = random.Random(f"{study.seed} {study.arrivals}")
    participant = _participant(study, assign(study.design, taken, draw), kind, draw, panel_id)
    if link:
        PersonalLink.objects.filter(pk=link.pk).update(participant=participant, used=True)
    log.record(participant, "consented")
    participant.position = 1
    participant.save(update_fields=["position"])
    return participant


def start_preview(study: Study, cell: Cell) -> Participant:
    """Takes no place and is never logged. It starts at the consent, which real ones have passed."""
    return _participant(study, cell, Participant.Kind.PREVIEW, random.Random())


def _participant(
    study: Study, cell: Cell, kind: str, draw: random.Random, panel_id: str = ""
) -> Participant:
    now = timezone.now()
    return study.participants.create(
        user=User.objects.create_user(f"participant-{new_secret()}", is_participant=True),
        kind=kind,
        panel_id=panel_id,
        panel_digest=panel_digest(study, panel_id),
        generation=study.generation or current_corpus().name,
        notes={"seed": draw.getrandbits(48)},
        consented=now,
        last_seen=now,
        **cell._asdict(),
    )


@transaction.atomic
def withdraw(participant: Participant) -> None:
    """Erases everything, with the account and its feeds. A bare row counts the withdrawal."""
    participant.delete()
    if not participant.is_preview:
        participant.study.participants.create(
            withdrawn=True,
            kind=participant.kind,
            arm=participant.arm,
            panel_digest=participant.panel_digest,
        )
