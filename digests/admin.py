from django.contrib import admin

from common.admin import ReadOnlyAdmin
from digests.models import AtomEntry, AtomFeed, SentPaper, Subscription


@admin.register(AtomFeed)
class AtomFeedAdmin(ReadOnlyAdmin):
    list_display = ["id", "feed", "issued"]
    list_select_related = ["feed"]


@admin.register(AtomEntry)
class AtomEntryAdmin(ReadOnlyAdmin):
    list_display = ["id", "atom", "paper", "issued"]
    list_select_related = ["atom", "paper"]


@admin.register(Subscription)
class SubscriptionAdmin(ReadOnlyAdmin):
    list_display = ["id", "feed", "frequency", "due", "last_sent", "problem"]
    list_select_related = ["feed"]
    list_filter = ["frequency"]


@admin.register(SentPaper)
class SentPaperAdmin(ReadOnlyAdmin):
    list_display = ["title", "owner", "sent"]
    list_select_related = ["owner"]
    search_fields = ["owner__username"]
