"""A study's overview, and its buttons: prepare, preview, invite, open, close, copy."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from common.admin import copyable
from common.downloads import csv_download
from common.errors import Refusal
from common.spreadsheets import write_csv
from papers.generations import finished_at
from papers.text import one_line
from studies import cookies, enrolment, labelling, lifecycle, opening
from studies.admin.pages import file_name, go_to, page, show
from studies.analysis.results import Results, kind_to_show, progress
from studies.assignment import Cell, cells_of
from studies.design.checks import design_problems
from studies.models import PersonalLink, Study
from studies.preset_feeds import judging_steps

MOST_LINKS = 2_000
PROLIFIC_ID = "{{%PROLIFIC_PID%}}"  # Prolific fills this in


def _cells(study: Study) -> list[Cell]:
    return [cell for arm in study.design.arms for cell in cells_of(study.design, arm)]


@page("overview/")
def overview(request: HttpRequest, study: Study) -> HttpResponse:
    sound, link = not design_problems(study.design), study.link
    if parameter := study.panel_parameter:
        link += f"?{parameter}={PROLIFIC_ID if parameter == 'PROLIFIC_PID' else '{ID}'}"
    return show(
        request,
        "overview",
        study.name,
        study=study,
        obstacles=opening.obstacles(study),
        has_data=lifecycle.has_data(study),
        needs_feeds=sound and judging_steps(study.design),
        feeds=[(feed, labelling.marks_left(feed)) for feed in study.preset_feeds.order_by("id")],
        cells=_cells(study) if sound else [],
        shared_link=copyable(link),
        links=[(each, copyable(each.link)) for each in study.links.order_by("id")],
        frozen_at=study.generation and finished_at(study.generation),
        section=progress(Results(study, kind_to_show(study))),
    )


@page("prepare/")
@require_POST
def prepare(request: HttpRequest, study: Study) -> HttpResponse:
    lifecycle.prepare_feeds(study)
    messages.success(request, "The preset feeds are ready for the labellers.")
    return go_to("overview", study)


@page("preview/")
@require_POST
def preview(request: HttpRequest, study: Study) -> HttpResponse:
    if problems := opening.obstacles(study):
        raise Refusal(f"The study cannot be previewed yet. {problems[0]}")
    cells = {str(number): cell for number, cell in enumerate(_cells(study))}
    if not (cell := cells.get(request.POST.get("cell", ""))):
        raise Refusal("Choose what to preview.")
    return cookies.enter(enrolment.start_preview(study, cell))


@page("open/")
@require_POST
def admit(request: HttpRequest, study: Study) -> HttpResponse:
    opening.open_study(study)
    messages.success(request, "The study is open. Its links now admit participants.")
    return go_to("overview", study)


@page("close/")
@require_POST
def close(request: HttpRequest, study: Study) -> HttpResponse:
    lifecycle.close(study)
    messages.success(request, "The study is closed. Those who have begun can still finish.")
    return go_to("overview", study)


@page("draft/")
@require_POST
def draft(request: HttpRequest, study: Study) -> HttpResponse:
    lifecycle.back_to_draft(study)
    return go_to("overview", study)


@page("copy/")
@require_POST
def copy(request: HttpRequest, study: Study) -> HttpResponse:
    name = f"Copy of {study.name}"[:120]
    messages.success(request, "This is the copy. It has the design, and nothing else.")
    return go_to("overview", study.owner.studies.create(name=name, design_json=study.design_json))


@page("links/")
def links(request: HttpRequest, study: Study) -> HttpResponse:
    if request.method != "POST":
        rows = [(each.note, each.link) for each in study.links.order_by("id")]
        return csv_download(write_csv(["for", "link"], rows), file_name(study, "links.csv"))
    notes = [one_line(line)[:200] for line in request.POST.get("notes", "").splitlines()]
    had = set(study.links.values_list("note", flat=True))
    new = [note for note in dict.fromkeys(notes) if note and note not in had]
    if len(had) + len(new) > MOST_LINKS:
        raise Refusal(f"A study can have at most {MOST_LINKS:,} personal links.")
    PersonalLink.objects.bulk_create(PersonalLink(study=study, note=note) for note in new)
    messages.success(request, f"Personal links made: {len(new)}. Nobody gets a second one.")
    return go_to("overview", study)
