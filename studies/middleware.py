"""Runs a participant's requests as their own account, within what their current step allows."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers

from common.errors import refusal_page
from studies import cookies, progress
from studies.models import Participant
from studies.steps.base import StepKind

OWN_ROUTES = {
    f"studies:{name}"
    for name in (
        "join", "invited", "resume", "step", "draft", "note", "options", "pause", "withdraw",
    )
}  # fmt: skip
SEEN_PRECISION = timedelta(seconds=30)  # spares most requests a write
NOT_NOW = "That is not part of this step of the study."


def step_of(request: HttpRequest) -> StepKind | None:
    return getattr(request, "study_step", None)


class ParticipantMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not (key := request.COOKIES.get(cookies.active_name())):
            return self.get_response(request)
        if request.method != "POST":
            return self._as_participant(request, key)
        request.body  # noqa: B018 - read now, so that a slow upload holds no lock
        # An action and its entry in the log are one commit, and a participant's come in turn.
        with transaction.atomic():
            response = self._as_participant(request, key)
            if response.status_code >= 500:
                transaction.set_rollback(True)
            return response

    def _as_participant(self, request: Any, key: str) -> HttpResponse:
        found = Participant.objects.select_related("study", "user").filter(key=key, withdrawn=False)
        if request.method == "POST":
            found = found.select_for_update(of=["self"], no_key=True)
        participant = next(iter(found), None)
        # An experimenter keeps admin open beside a preview.
        if not participant or (
            participant.is_preview and request.path.startswith(reverse("admin:index"))
        ):
            return self.get_response(request)
        step = progress.current_step(participant)
        own = request.user, request.session
        before = dict(participant.session)
        request.user, request.session = participant.user, participant.session
        request.study_step, request.presentation = step, step.presentation()
        try:
            response = self.get_response(request)
        finally:
            request.user, request.session = own
        changes: dict[str, Any] = {}
        if participant.session != before:
            changes["session"] = participant.session
        if timezone.now() - (participant.last_seen or timezone.now()) > SEEN_PRECISION:
            changes["last_seen"] = timezone.now()
        if changes and response.status_code < 500:
            Participant.objects.filter(key=key).update(**changes)
        add_never_cache_headers(response)
        return response

    def process_view(
        self, request: HttpRequest, view: Any, args: Any, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        if not (step := step_of(request)):
            return None
        assert request.resolver_match
        route = request.resolver_match.view_name
        if route in OWN_ROUTES:
            return None
        if step.participant.step_started and route in step.routes():
            if not progress.is_overdue(step):
                return step.intercept(request, route, **kwargs)
        elif request.path.startswith("/api/"):
            return refusal_page(request, NOT_NOW, 403)
        if "HX-Request" not in request.headers:
            return redirect(step.url)
        response = refusal_page(request, NOT_NOW, 403)
        response["HX-Redirect"] = step.url
        return response
