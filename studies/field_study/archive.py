"""What field studies hold of a reader, in their account's download."""

from typing import Any

from rest_framework import serializers

from accounts.archive import grouped
from accounts.models import User
from studies.field_study.models import Consent, FieldEvent
from studies.field_study.report import LOG_COLUMNS

PART = "field_studies"
SHAPE = serializers.ListField()


def export(user: User) -> list[dict[str, Any]]:
    events = grouped(FieldEvent.objects.filter(consent__user=user), "consent", *LOG_COLUMNS)
    consents = Consent.objects.filter(user=user).order_by("id")
    return [
        {"conference": slug, "consented": given, "events": events[key]}
        for key, slug, given in consents.values_list("id", "study__conference__slug", "given")
    ]


def load(user: User, data: Any) -> None:
    """Nothing: consent is given in person, and a log takes no entries from a file."""
