"""Merging and splitting people, and exporting the graph."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.http import content_disposition_header

from advisors.atlas import Atlas, follow_decisions, open_atlas
from advisors.cards import CARD_INTERESTS
from advisors.exporting import FORMATS
from advisors.identities import flattened, make_one_person
from advisors.models import Identity
from advisors.naming import bylines_in, handle_of
from common.admin import AfterDeleting
from ranking.folding import author_name
from ranking.people.graph import Graph

MOST_PEOPLE, MOST_SPELLINGS = 400, 30


@admin.register(Identity)
class IdentityAdmin(AfterDeleting):
    """Deleting a row takes the decision back."""

    list_display = ["label", "papers", "decided"]
    readonly_fields = ["label", "papers", "decided"]
    search_fields = ["label"]

    def papers(self, identity: Identity) -> int:
        return len(flattened(identity.bylines))

    def get_urls(self) -> list[URLPattern]:
        export = self.admin_site.admin_view(self.export)
        return [path("export/<key>/", export, name="advisors_export"), *super().get_urls()]

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        atlas = open_atlas()
        if request.method == "POST":
            return self._decide(request, atlas)
        names = request.GET.get("names", "")
        people = dict.fromkeys(p for name in names.split(";") for p in atlas.graph.bearers(name))
        context = {
            **self.admin_site.each_context(request),
            "opts": self.opts,
            "title": "Merge or split people",
            "names": names,
            "people": [_listing(atlas, person) for person in list(people)[:MOST_PEOPLE]],
            "spellings": _other_spellings(atlas.graph, names.split(";")),
            "left_out": max(len(people) - MOST_PEOPLE, 0),
        }
        return TemplateResponse(request, "admin/advisors/identity/decide.html", context)

    def _decide(self, request: HttpRequest, atlas: Atlas) -> HttpResponse:
        graph = atlas.graph
        chosen = {a for each in request.POST.getlist("paper") for a in flattened(bylines_in(each))}
        for handle in request.POST.getlist("person"):
            if (person := graph.person(bylines_in(handle))) is not None:
                chosen |= flattened(graph.bylines(person))
        identity = make_one_person(graph, chosen)
        self.log_addition(request, identity, "Merged or split.")
        later = "" if follow_decisions() else " The graph follows within a minute or two."
        self.message_user(request, f"{identity} is one person with {len(chosen)} papers.{later}")
        return redirect(request.get_full_path())

    def export(self, request: HttpRequest, key: str) -> StreamingHttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if key not in FORMATS:
            raise Http404
        name, export = FORMATS[key]
        headers = {"Content-Disposition": content_disposition_header(True, name)}
        pieces = export(open_atlas().graph)
        return StreamingHttpResponse(pieces, "application/octet-stream", headers=headers)

    def deleted(self) -> None:
        transaction.on_commit(follow_decisions)


def _other_spellings(graph: Graph, names: list[str]) -> list[str]:
    """Names that have the first and last word of one of these: "Ada B. Quox" for "Ada Quox"."""
    typed, found = [author_name(name) for name in names], []
    for words in filter(None, map(str.split, typed)):
        ends = {words[0], words[-1]}
        columns = graph.authors.search(" ".join(sorted(ends))).tolist()
        found += [c for c in columns if ends <= set(graph.authors.names[c].split())]
    others = [c for c in dict.fromkeys(found) if graph.authors.names[c] not in typed]
    return [graph.authors.labels[column] for column in others[:MOST_SPELLINGS]]


def _listing(atlas: Atlas, person: int) -> dict[str, Any]:
    graph = atlas.graph
    bylines = graph.bylines(person)
    names = {work: name for name, work in flattened(bylines)}
    rows = graph.papers(person)
    works = dict(
        zip(graph.index.keys[rows].tolist(), graph.index.works[rows].tolist(), strict=True)
    )
    papers = [
        {
            "handle": handle_of({names[works[paper.pk]]: [works[paper.pk]]}),
            "paper": paper,
            "others": [each for each in paper.authors[:12] if author_name(each) not in bylines],
        }
        for paper in atlas.corpus.papers(works)
    ]
    interests = graph.interests_of(person, CARD_INTERESTS) if person < graph.researchers else []
    return {
        "name": graph.label(person),
        "handle": handle_of(bylines),
        "papers": papers,
        "interests": [graph.terms.labels[column] for column in interests],
    }
