"""Asks on the conference's pages, and logs what those who agreed do there."""

from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest
from django.template.loader import render_to_string

from common.signals import reader_acted
from conferences.models import Attendee
from conferences.views.frame import ACTION, NOTICES
from studies.field_study.models import Consent, FieldStudy


@receiver(reader_acted)
def log_action(request: HttpRequest, action: str, details: dict[str, Any], **_: Any) -> None:
    if action != ACTION:
        return
    agreed = Consent.objects.filter(
        user=request.user.pk,
        given=True,
        study__is_open=True,
        study__conference=details["conference"],
    )
    if agreed.exists():
        with transaction.atomic():  # a withdrawal comes wholly before this or wholly after
            for consent in agreed.select_for_update(of=["self"]):
                consent.events.create(**details["event"])


def notice(request: HttpRequest, me: Attendee) -> str:
    if not (study := FieldStudy.objects.filter(conference=me.conference).first()):
        return ""
    context = {"study": study, "consent": study.consents.filter(user=me.user).first(), "me": me}
    return render_to_string("field_study/notice.html", context, request)


NOTICES.append(notice)
