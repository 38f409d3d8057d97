from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from common.admin import ReadOnlyAdmin
from feeds.models import AnnotatedFeature, Feed, Rating, Revision, SavedPaper


@admin.register(Feed)
class FeedAdmin(admin.ModelAdmin[Feed]):
    list_display = ["name", "owner", "created", "seen"]
    list_select_related = ["owner"]
    search_fields = ["name", "owner__username"]
    readonly_fields = ["owner", "created", "latest", "pending_rows", "generation", "seen"]
    ordering = ["-id"]
    view_on_site = False  # only its owner can open a feed

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False  # a feed needs seeds and a first revision


class PartOfFeedAdmin(ReadOnlyAdmin):
    """A feed would be left broken without its rows, so they go only along with it."""

    search_fields = ["feed__name", "feed__owner__username"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        view = (request.resolver_match and request.resolver_match.url_name) or ""
        return not view.startswith(f"feeds_{self.opts.model_name}_")


@admin.register(Revision)
class RevisionAdmin(PartOfFeedAdmin):
    list_display = ["id", "feed", "number", "kind", "created"]
    list_select_related = ["feed"]
    list_filter = ["kind"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Revision]:
        return super().get_queryset(request).defer("model", "liked", "disliked")


@admin.register(Rating)
class RatingAdmin(PartOfFeedAdmin):
    list_display = ["id", "feed", "paper", "value", "applied", "changed"]
    list_select_related = ["feed", "paper"]
    list_filter = ["value"]


@admin.register(AnnotatedFeature)
class AnnotatedFeatureAdmin(ReadOnlyAdmin):
    list_display = ["label", "source"]
    search_fields = ["label"]


@admin.register(SavedPaper)
class SavedPaperAdmin(ReadOnlyAdmin):
    list_display = ["id", "owner", "paper", "read", "saved"]
    list_select_related = ["owner", "paper"]
    search_fields = ["owner__username"]
    ordering = ["-id"]
