"""Keeps participants' accounts, and all that they own, out of the other apps' admin pages."""

from typing import Any

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from accounts.admin import UserAdmin
from accounts.models import User
from advisors.admin.records import PickAdmin, ProfileAdmin
from advisors.models import Pick, Profile
from feeds.admin import FeedAdmin, RatingAdmin, RevisionAdmin, SavedPaperAdmin
from feeds.models import Feed, Rating, Revision, SavedPaper


def hide_participants(model: type[Model], usual: type[admin.ModelAdmin[Any]], flag: str) -> None:
    """Admin's pages, actions and autocompletion all find their rows through `get_queryset`."""

    def get_queryset(self: admin.ModelAdmin[Any], request: HttpRequest) -> QuerySet[Any]:
        return usual.get_queryset(self, request).filter(**{flag: False})

    admin.site.unregister(model)
    admin.site.register(model, usual, get_queryset=get_queryset)


hide_participants(User, UserAdmin, "is_participant")
hide_participants(Feed, FeedAdmin, "owner__is_participant")
hide_participants(Revision, RevisionAdmin, "feed__owner__is_participant")
hide_participants(Rating, RatingAdmin, "feed__owner__is_participant")
hide_participants(SavedPaper, SavedPaperAdmin, "owner__is_participant")
hide_participants(Profile, ProfileAdmin, "owner__is_participant")
hide_participants(Pick, PickAdmin, "profile__owner__is_participant")
