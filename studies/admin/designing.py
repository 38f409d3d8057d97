"""Reading and editing a design, one part at a time."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse

from common.downloads import download
from common.errors import Refusal
from studies import lifecycle
from studies.admin.pages import file_name, go_to, page, show
from studies.design.checks import design_problems, planned_measures, unknown_names
from studies.design.document import SECTIONS, Design
from studies.design.files import KEY, form_of, write_design
from studies.models import Study
from studies.steps import KINDS

NOUNS = {section: section[:-1].capitalize() for section in SECTIONS} | {"analysis": "Analysis"}


@page("design/")
def design(request: HttpRequest, study: Study) -> HttpResponse:
    kinds = {name: kind.label for name, kind in KINDS.items()}
    return show(
        request,
        "design",
        study.name,
        study=study,
        design=study.design,
        steps=[(key, step, kinds[step["kind"]]) for key, step in study.design.steps.items()],
        kinds=kinds,
        problems=design_problems(study.design),
    )


@page("design.yaml")
def design_file(request: HttpRequest, study: Study) -> HttpResponse:
    return download(write_design(study.design), file_name(study, "design.yaml"), "application/yaml")


@page("design/<slug:section>/")
def part(request: HttpRequest, study: Study, section: str) -> HttpResponse:
    """The part named by ?key=, or a new one. A new step has its ?kind=."""
    if section not in NOUNS:
        raise Http404
    parts, key = getattr(study.design, section), request.GET.get("key", "")
    current = parts if section == "analysis" else parts.get(key)
    if key and current is None:
        raise Http404
    if "remove" in request.POST and section in SECTIONS:
        lifecycle.set_part(study, section, key, None)
        return go_to("design", study)
    kind = {"kind": (current or request.GET).get("kind", "")} if section == "steps" else {}
    form = form_of(section, **kind)(request.POST if request.method == "POST" else None)
    form.initial = current or {}
    if current is None:
        form.fields = {"key": _key_field(), **form.fields}
    for field in form.fields.values():
        field.disabled = study.state != Study.State.DRAFT
    if form.is_valid():
        key = form.cleaned_data.pop("key", key)
        try:
            if current is None and key in parts:
                raise Refusal(f"The key “{key}” is taken.")
            lifecycle.set_part(study, section, key, kind | form.cleaned_data)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, "The design was saved.")
            return go_to("design", study)
    noun = KINDS[kind["kind"]].label if kind else NOUNS[section]
    return show(
        request,
        "part",
        study.name,
        study=study,
        heading=f"{noun}: {key}" if key else noun,
        form=form,
        can_remove=bool(key),
        keys=_keys_for(study.design, section, form),
    )


def _key_field() -> forms.Field:
    return forms.RegexField(
        rf"\A{KEY.pattern}\Z",
        strip=True,
        help_text="A short name of letters, digits and hyphens, by which other parts and the "
        "downloads name this one.",
    )


def _keys_for(design: Design, section: str, form: forms.Form) -> dict[str, list[str]]:
    """What this part's lists can name."""
    if section == "arms":
        return {"Conditions": list(design.conditions), "Steps": list(design.steps)}
    if section == "analysis" and not any(unknown_names(design)):
        return {"Measures": list(planned_measures(design))}
    return {"Questions": list(design.questions)} if "questions" in form.fields else {}
