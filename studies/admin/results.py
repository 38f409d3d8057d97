"""The results page, its plots and the downloads."""

from django.http import Http404, HttpRequest, HttpResponse

from common.downloads import csv_download, download
from common.errors import Refusal
from studies.admin.pages import file_name, page, show
from studies.analysis import downloads, plots
from studies.analysis.results import Results, kind_to_show, sections
from studies.design.checks import design_problems, planned_measures
from studies.models import Participant, Study
from studies.progress import time_out_absentees


def _results(request: HttpRequest, study: Study) -> Results:
    if design_problems(study.design):
        raise Refusal("There are no results while the design has problems.")
    time_out_absentees(study)
    asked = {"0": Participant.Kind.REAL, "1": Participant.Kind.SIMULATED}
    topic = request.GET.get("topic", "")
    kind = asked.get(request.GET.get("simulated", "")) or kind_to_show(study)
    return Results(study, kind, topic if topic in study.design.topics else "")


@page("results/")
def results(request: HttpRequest, study: Study) -> HttpResponse:
    found = _results(request, study)
    return show(
        request,
        "results",
        study.name,
        study=study,
        results=found,
        sections=sections(found),
        has_simulated=study.participants.filter(kind=Participant.Kind.SIMULATED).exists(),
    )


@page("plots/<slug:name>.<slug:file_type>")
def plot(request: HttpRequest, study: Study, name: str, file_type: str) -> HttpResponse:
    found = _results(request, study)
    if name not in planned_measures(study.design) or file_type not in plots.CONTENT_TYPES:
        raise Http404
    image = plots.violins(study.design, name, found.observations(name=name)[name], file_type)
    return download(image, file_name(study, f"{name}.{file_type}"), plots.CONTENT_TYPES[file_type])


@page("data.zip")
def data(request: HttpRequest, study: Study) -> HttpResponse:
    everything = Results(study, _results(request, study).kind)
    ending = f"{everything.kind}-data.zip".removeprefix("real-")
    return download(downloads.data_archive(everything), file_name(study, ending), "application/zip")


@page("payments.csv")
def payments(request: HttpRequest, study: Study) -> HttpResponse:
    return csv_download(downloads.payment_list(study), file_name(study, "payments.csv"))
