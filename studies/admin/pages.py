"""The pages of one study in admin: their registry, and what they share."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify

from studies.models import Study

Page = Callable[..., HttpResponse]  # takes the request, the owner's study and its route's values
PAGES: dict[str, Page] = {}


def page(route: str) -> Callable[[Page], Page]:
    """Serves a function under a study's address, named admin:studies_study_FUNCTION."""
    return lambda view: PAGES.setdefault(route, view)


def show(request: HttpRequest, template: str, title: str, /, **context: Any) -> HttpResponse:
    context = {**admin.site.each_context(request), "title": title, **context}
    return render(request, f"admin/studies/{template}.html", context)


def go_to(name: str, study: Study, *arguments: Any) -> HttpResponse:
    return redirect(f"admin:studies_study_{name}", study.pk, *arguments)


def file_name(study: Study, ending: str) -> str:
    return f"{slugify(study.name) or 'study'}-{ending}"
