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
            given = {key: request.POST.get(f"paper-{key}", "") for key in keys}
            verdicts = {key: VERDICTS[word] for key, word in given.items() if word in VERDICTS}
            try:
                labelling.mark(feed, labeller, verdicts)
            except Refusal as refusal:
                messages.error(request, str(refusal))
            else:
                left = labelling.marks_left(feed)[labeller]
                messages.success(request, f"Your marks were saved. Papers left: {left}.")
                if left:
                    return redirect(request.path)
            return redirect("admin:studies_presetfeed_changelist")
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
