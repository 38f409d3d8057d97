"""The set-up page, on which staff choose where papers come from and watch them arrive."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from accounts.access import reader
from common.errors import Refusal, refusal_page
from common.forms import cleaned
from harvests import following, tasks, uploads
from harvests.forms import FieldsForm, OpenAlexForm, UploadForm
from harvests.models import Harvest
from harvests.overview import field_groups, overview
from harvests.sources import openalex_names

View = Callable[..., HttpResponse]


def staff_only(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if not reader(request).is_staff:
            return refusal_page(request, "Only an admin can choose where papers come from.", 403)
        return view(request, **arguments)

    return guarded


def change(action: Callable[..., None]) -> View:
    """A POST that leads back to the page, which shows the reason if it was refused."""

    @wraps(action)
    def view(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            action(request, **arguments)
        except Refusal as refusal:
            messages.error(request, str(refusal))
        return redirect("harvests:setup")

    return staff_only(require_POST(view))


@staff_only
@require_GET
def setup(request: HttpRequest) -> HttpResponse:
    state = overview()
    context = {
        "overview": state,
        "groups": field_groups(state.harvests),
        "fields_form": FieldsForm(),
        "openalex_form": OpenAlexForm(),
        "max_megabytes": settings.MAX_UPLOAD_BYTES // 2**20,
        "max_records": settings.MAX_UPLOAD_RECORDS,
    }
    return render(request, "harvests/setup.html", context)


@staff_only
@require_GET
def progress(request: HttpRequest) -> HttpResponse:
    state = overview()
    if request.GET.get("seen") == state.fingerprint:
        return HttpResponse(status=204)  # leaves the page, and the reader's place in it, alone
    return render(request, "harvests/progress.html", {"overview": state})


@staff_only
@require_POST
def find(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {}
    try:
        context |= cleaned(OpenAlexForm, request.POST)
        context["candidates"] = openalex_names.find(context["kind"], context["text"])
    except Refusal as refusal:
        context["problem"] = str(refusal)
    return render(request, "harvests/candidates.html", context)


@change
def follow_fields(request: HttpRequest) -> None:
    asked = cleaned(FieldsForm, request.POST)
    following.follow_fields(asked["codes"], timezone.now().date() - timedelta(asked["days"]))
    tasks.harvest_due.enqueue()


@change
def follow_openalex(request: HttpRequest) -> None:
    following.follow(**cleaned(OpenAlexForm, request.POST))
    tasks.harvest_due.enqueue()


@change
def harvest_now(request: HttpRequest, pk: int) -> None:
    harvest = get_object_or_404(Harvest, pk=pk)
    following.follow(harvest.kind, harvest.query)
    tasks.harvest_due.enqueue()


@change
def unfollow(request: HttpRequest, pk: int) -> None:
    harvest = get_object_or_404(Harvest, pk=pk)
    following.unfollow(harvest)
    messages.success(request, f"{harvest.name} is no longer followed. Its papers stay.")


@change
def upload(request: HttpRequest) -> None:
    file = cleaned(UploadForm, request.POST, request.FILES)["file"]
    tasks.import_upload.enqueue(uploads.keep(file).pk)
