"""What every page of a conference shares."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from common.signals import announce
from conferences.models import Attendee
from conferences.ties import requests_to

# Higher apps put a notice above the pages by adding a function that renders it.
NOTICES: list[Callable[[HttpRequest, Attendee], str]] = []
ACTION = "conference"
TABS = {"talks": "Talks", "people": "People", "schedule": "My schedule", "you": "You"}


def page(
    request: HttpRequest, me: Attendee, template: str, tab: str, **context: Any
) -> HttpResponse:
    notices = [notice(request, me) for notice in NOTICES]
    context["waiting"] = requests_to(me).count()
    return part(request, me, template, tab=tab, tabs=TABS, notices=notices, **context)


def part(request: HttpRequest, me: Attendee, template: str, **context: Any) -> HttpResponse:
    context |= {"me": me, "conference": me.conference, "base": me.conference.get_absolute_url()}
    return render(request, f"conferences/{template}.html", context)


def tell(
    request: HttpRequest,
    me: Attendee,
    tuner: str,
    action: str,
    target: str,
    value: int | None = None,
) -> None:
    """A view and its order, a slider and its value, or a click and its talk. Never a person."""
    details = {"tuner": tuner, "action": action, "target": target, "value": value}
    announce(request, ACTION, conference=me.conference_id, event=details)
