"""Admin for papers. Every list, filter and search is answered by an index."""

from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.contrib import admin
from django.contrib.admin.views.main import ORDER_VAR
from django.core.exceptions import PermissionDenied
from django.db.models import Case, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from common.admin import AfterDeleting, ReadOnlyAdmin
from papers.corpus import current_corpus
from papers.forms import PaperForm
from papers.lookup import known_papers
from papers.models import Clock, Paper
from papers.tasks import rebuild_the_index, request_index_update


class KindFilter(admin.SimpleListFilter):
    """Readers' private records are listed only when asked for."""

    title = parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [
            ("private", "Private records"),
            ("bare", "Private records without a title"),
            ("all", "All"),
        ]

    def choices(self, changelist: Any) -> Iterator[Any]:
        default, *others = super().choices(changelist)
        yield {**default, "display": "Shared papers"}
        yield from others

    def queryset(self, request: HttpRequest, queryset: QuerySet[Paper]) -> QuerySet[Paper]:
        if self.value() == "all":
            return queryset
        private = Paper.objects.private()
        chosen = {"private": private, "bare": private.filter(title="")}.get(self.value() or "")
        # As a subquery, or the database would read every row to test its owner.
        return (
            queryset.exclude(id__in=private) if chosen is None else queryset.filter(id__in=chosen)
        )


@admin.register(Paper)
class PaperAdmin(AfterDeleting):
    form = PaperForm
    readonly_fields = ("openalex_id", "owner", "is_sample", "arrived")
    list_display = ("heading", "first_author", "date", "arxiv_id")
    list_filter = (KindFilter, "arrived")
    list_per_page = 50
    ordering = ("-arrived", "-id")
    sortable_by = ("arxiv_id",)
    search_fields = ("title",)
    search_help_text = (
        "Words, an identifier, author:, title:, cat: or year:. "
        f"The best {settings.MAX_PAGE_SIZE} matches are listed."
    )
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    @admin.display(description="title")
    def heading(self, paper: Paper) -> str:
        return f"{paper} (private)" if paper.owner_id else str(paper)

    def first_author(self, paper: Paper) -> str:
        return paper.authors[0] if paper.authors else ""

    @admin.display(description="published")
    def date(self, paper: Paper) -> str:
        return paper.date_label

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Paper], search_term: str
    ) -> tuple[QuerySet[Paper], bool]:
        if not search_term.strip():
            return queryset, False
        limit = settings.MAX_PAGE_SIZE
        found = current_corpus().search(search_term, user=None, limit=limit).papers
        private = Paper.objects.private().filter(title__icontains=search_term.strip())
        papers = [*known_papers([search_term], None), *found, *private[:limit]]
        ids = list(dict.fromkeys(paper.id for paper in papers if paper))
        queryset = queryset.filter(id__in=ids)
        if ids and ORDER_VAR not in request.GET:
            places = (When(id=each, then=place) for place, each in enumerate(ids))
            queryset = queryset.order_by(Case(*places))
        return queryset, False

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.rebuild))
        return [path("rebuild/", view, name="papers_paper_rebuild"), *super().get_urls()]

    def rebuild(self, request: HttpRequest) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        rebuild_the_index.enqueue()
        self.message_user(request, "The index is being rebuilt. The present one serves meanwhile.")
        return redirect("admin:papers_paper_changelist")

    def save_model(self, request: HttpRequest, obj: Paper, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        request_index_update()

    def deleted(self) -> None:
        request_index_update()


@admin.register(Clock)
class ClockAdmin(ReadOnlyAdmin):
    """Only writers of papers may move it."""

    def has_delete_permission(self, request: HttpRequest, obj: Clock | None = None) -> bool:
        return False
