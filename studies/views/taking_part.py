"""A participant's own pages. The middleware has found the participant and their step."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from common.errors import Refusal
from common.forms import cleaned
from studies import cookies, enrolment, log, progress
from studies.middleware import step_of
from studies.steps.base import StepKind
from studies.views.joining import notice


def participant_view(view: Callable[..., HttpResponse]) -> Any:
    @login_not_required
    @wraps(view)
    def with_step(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if step := step_of(request):
            return view(request, step, **arguments)
        text = "To begin or to carry on, open the link that you were given."
        return notice(request, "You are not in a study", text, 403)

    return with_step


@participant_view
@require_http_methods(["GET", "POST"])
def step_page(request: HttpRequest, step: StepKind, position: int) -> HttpResponse:
    """The position in the address keeps Back, a second tab or a double click from skipping."""
    participant = step.participant
    if position != participant.position:
        response = redirect(step.url)
        if "HX-Request" in request.headers:
            return HttpResponse(headers={"HX-Redirect": step.url})
        return response
    if request.method == "POST":
        if participant.step_started and not participant.finished:
            return _submit(request, step)
        return redirect(step.url)
    if not participant.step_started:
        progress.begin(step)
    if progress.is_overdue(step):
        progress.time_out(step)
        return redirect(step.url)
    if participant.step.kind == "consent":  # only a preview comes by here
        return render(request, "studies/consent.html", {"consent": step.settings})
    form = step.form()
    form.initial = step.draft
    return step.show(request, form)


def _submit(request: HttpRequest, step: StepKind) -> HttpResponse:
    if not progress.is_overdue(step, progress.GRACE):
        progress.save_draft(step, request.POST)
    if progress.is_overdue(step):
        progress.time_out(step)
    elif (form := step.form(request.POST)).is_valid():
        progress.finish(step, form.cleaned_data)
    else:
        log.record(step.participant, "answers_refused", fields=list(form.errors))
        return step.show(request, form)
    return redirect(step.url)


@participant_view
@require_POST
def draft(request: HttpRequest, step: StepKind, position: int) -> HttpResponse:
    """One answer, as it is given."""
    is_current = position == step.participant.position and step.participant.step_started
    if not is_current or progress.is_overdue(step, progress.GRACE):
        raise Refusal("This step is over, so that was not saved. Reload the page to carry on.")
    progress.save_draft(step, request.POST)
    return HttpResponse(status=204)


class NoteForm(forms.Form):
    position = forms.IntegerField()
    control = forms.RegexField(r"^[a-z_]{1,30}$")
    open = forms.NullBooleanField()
    paper = forms.IntegerField(required=False, min_value=0, max_value=2**62)


@participant_view
@require_POST
def note(request: HttpRequest, step: StepKind) -> HttpResponse:
    """A click that needs no answer from the server, such as opening an abstract."""
    details = cleaned(NoteForm, request.POST)
    if details.pop("position") == step.participant.position and not progress.is_overdue(step):
        known = {name: value for name, value in details.items() if value is not None}
        log.record(step.participant, "toggled", **known)
    return HttpResponse(status=204)


@participant_view
@require_GET
def options(request: HttpRequest, step: StepKind) -> HttpResponse:
    signed_in = settings.SESSION_COOKIE_NAME in request.COOKIES
    return render(request, "studies/options.html", {"signed_in": signed_in})


@participant_view
@require_POST
def pause(request: HttpRequest, step: StepKind) -> HttpResponse:
    """Gives the browser back to whoever was signed in. A preview ends here."""
    participant = step.participant
    if participant.is_preview:
        participant.delete()
        return cookies.leave(redirect("admin:studies_study_overview", participant.study_id))
    log.record(participant, "left")
    if settings.SESSION_COOKIE_NAME in request.COOKIES or settings.DEMO:
        return cookies.leave(redirect("/"))
    text = "You can close this page. The study's link brings you back to where you were."
    return cookies.leave(notice(request, "Your work is saved", text))


@participant_view
@require_POST
def withdraw(request: HttpRequest, step: StepKind) -> HttpResponse:
    enrolment.withdraw(step.participant)
    text = "Your answers, your feeds and the record of what you did have been erased."
    return cookies.leave(notice(request, "You have withdrawn", text))
