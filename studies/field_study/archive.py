"""What field studies hold of a reader, in their account's download."""

from typing import Any

from accounts.archive import register
from accounts.models import User
from studies.field_study.models import Consent
from studies.field_study.report import LOG_COLUMNS


def export(user: User) -> list[dict[str, Any]]:
    return [
        {
            "conference": each.study.conference.slug,
            "consented": each.given,
            "events": list(each.events.order_by("id").values(*LOG_COLUMNS)),
        }
        for each in Consent.objects.filter(user=user).order_by("id")
    ]


def load(user: User, data: Any) -> None:
    """Nothing: consent is given in person, and a log takes no entries from a file."""


register("field_studies", export, load)
