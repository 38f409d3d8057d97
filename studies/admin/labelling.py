"""A labeller's pages. They show no rank, no explanation and nobody else's marks."""

import random
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.access import reader
from common.admin import ReadOnlyAdmin
from common.errors import Refusal
from feeds.rankings import corpus_of
from studies import labelling
from studies.admin.pages import show
from studies.models import Mark, PresetFeed, Study

VERDICTS = {"yes": True, "no": False}


@admin.register(PresetFeed)
class LabellingAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "study"]

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        @admin.display(description="Papers left for you")
        def left(feed: PresetFeed) -> int | str:
            return labelling.marks_left(feed)[reader(request)] or "None: you are done"

        return [*self.list_display, left]

    def get_queryset(self, request: HttpRequest) -> QuerySet[PresetFeed]:
        drafts = PresetFeed.objects.filter(study__state=Study.State.DRAFT)
        return drafts.filter(study__labellers=reader(request)).order_by("id")

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff  # being a study's labeller is the permission

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff and self.get_queryset(request).exists()

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def change_view(self, request: HttpRequest, object_id: str, *_: Any, **__: Any) -> HttpResponse:
        if not (feed := self.get_object(request, object_id)):
            raise Http404
        labeller = reader(request)
        keys = sorted(feed.candidates.exclude(zone="").values_list("paper_id", flat=True))
        if request.method == "POST":
            return _save(request, feed, keys)
        random.Random(f"{feed.pk} {labeller.pk}").shuffle(keys)
        own = Mark.objects.filter(candidate__feed=feed, labeller=labeller)
        marks = dict(own.values_list("candidate__paper_id", "relevant"))
        papers = corpus_of(feed.study.generation).papers(sorted(keys, key=marks.__contains__))
        return show(
            request,
            "label",
            f"Label “{feed}”",
            topic=feed.study.design.topics.get(feed.topic),
            papers=[(paper, marks.get(paper.pk)) for paper in papers],
        )


def _save(request: HttpRequest, feed: PresetFeed, keys: list[int]) -> HttpResponse:
    """The page sends each mark as it is made, and asks for a line of text in return."""
    labeller, left, refused = reader(request), 0, False
    given = {key: request.POST.get(f"paper-{key}", "") for key in keys}
    verdicts = {key: VERDICTS[word] for key, word in given.items() if word in VERDICTS}
    try:
        labelling.mark(feed, labeller, verdicts)
        left = labelling.marks_left(feed)[labeller]
        text = f"Your marks were saved. Papers left: {left}."
    except Refusal as refusal:
        text, refused = str(refusal), True
    if not request.accepts("text/html"):
        return HttpResponse(text, "text/plain; charset=utf-8", 400 if refused else 200)
    messages.add_message(request, messages.ERROR if refused else messages.SUCCESS, text)
    return redirect(request.path if left else "admin:studies_presetfeed_changelist")
