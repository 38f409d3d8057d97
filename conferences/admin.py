from collections.abc import Callable
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html

from common.admin import ReadOnlyAdmin, copyable
from common.downloads import csv_download
from common.forms import shown_in_form
from conferences import invitations, models
from conferences.organising import organise
from conferences.placing import town_called
from conferences.reading.attendee_lists import read_attendee_list
from conferences.reading.programmes import read_programme
from conferences.tasks import send_invitations, update_conferences
from conferences.ties import recount
from papers.records import Skipped

MOST_SKIPS_SHOWN = 20


class ConferenceForm(forms.ModelForm[models.Conference]):
    programme = forms.FileField(
        required=False,
        help_text="CSV or xlsx, one row a talk. A corrected programme keeps everyone's bookmarks.",
    )
    attendee_list = forms.FileField(
        required=False, help_text="CSV or xlsx, one row a person. Each gets an invitation link."
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.skipped: list[Skipped] = []
        self.fields["programme"].required = not self.instance.pk

    def clean_programme(self) -> list[Any]:
        return self._read("programme", read_programme)

    def clean_attendee_list(self) -> list[Any]:
        return self._read("attendee_list", read_attendee_list)

    def _read(
        self, field: str, read: Callable[[Any], tuple[list[Any], list[Skipped]]]
    ) -> list[Any]:
        if not (file := self.cleaned_data[field]):
            return []
        with shown_in_form():
            found, skipped = read(file)
        self.skipped += [
            Skipped(f"{each.position} of {file.name}", each.reason) for each in skipped
        ]
        return found


@admin.register(models.Conference)
class ConferenceAdmin(admin.ModelAdmin[models.Conference]):
    form = ConferenceForm
    when_empty = "“Add conference” takes a programme as CSV or xlsx, with one row a talk."
    list_display = ["name", "slug", "is_public", "time_zone"]
    prepopulated_fields = {"slug": ["name"]}
    actions = ["download_links", "send_invitations"]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        for news in organise(
            obj, form.cleaned_data["programme"], form.cleaned_data["attendee_list"]
        ):
            if news.remedy:
                text = format_html('{} <a href="{}">{}</a>.', news.text, news.address, news.remedy)
                messages.warning(request, text)
            else:
                messages.success(request, news.text)
        for each in form.skipped[:MOST_SKIPS_SHOWN]:
            messages.warning(request, f"Skipped {each.position}. {each.reason}")
        if len(form.skipped) > MOST_SKIPS_SHOWN:
            messages.warning(request, f"In all, {len(form.skipped):,} rows were skipped.")
        update_conferences.enqueue()

    @admin.action(description="Download the unused invitation links", permissions=["change"])
    def download_links(self, request: HttpRequest, chosen: QuerySet[Any]) -> HttpResponse:
        table = invitations.links_table(models.Attendee.objects.filter(conference__in=chosen))
        return csv_download(table, "invitations.csv")

    @admin.action(description="E-mail the unused invitations", permissions=["change"])
    def send_invitations(self, request: HttpRequest, chosen: QuerySet[Any]) -> None:
        if not settings.EMAIL_CONFIGURED:
            messages.error(request, "This site sends no e-mail. Download the links instead.")
            return
        for conference in chosen:
            send_invitations.enqueue(conference.pk)
        messages.success(request, "The invitations are being sent.")


class AffiliationForm(forms.ModelForm[models.Affiliation]):
    move_to = forms.CharField(
        required=False, help_text="A town and its country. It replaces the four fields below."
    )

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if values.get("move_to"):
            with shown_in_form():
                place = town_called(values["move_to"])
            values.update(zip(("town", "country", "latitude", "longitude"), place, strict=False))
        if (values.get("latitude") is None) != (values.get("longitude") is None):
            raise forms.ValidationError("Give both the latitude and the longitude, or neither.")
        return values

    class Meta:
        widgets = {"town": forms.TextInput, "country": forms.TextInput}


@admin.register(models.Affiliation)
class AffiliationAdmin(admin.ModelAdmin[models.Affiliation]):
    form = AffiliationForm
    fields = ["name", "given_town", "source", "move_to", "town", "country", "latitude", "longitude"]
    readonly_fields = ["name", "given_town", "source"]
    list_display = ["__str__", "town", "country", "source", "conference"]
    list_filter = ["conference", ("latitude", admin.EmptyFieldListFilter), "source"]
    search_fields = ["name", "town"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        obj.source = models.Affiliation.Source.CORRECTED
        obj.save()
        obj.conference.renew("roster_token")


@admin.register(models.Attendee)
class AttendeeAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "conference", "user", "listed", "invitation"]
    list_filter = ["conference", "listed", ("user", admin.EmptyFieldListFilter)]
    list_select_related = ["person", "conference", "user"]
    search_fields = ["person__name", "email"]

    def invitation(self, attendee: models.Attendee) -> str:
        return "" if attendee.user_id else copyable(attendee.link)


@admin.register(models.Talk)
class TalkAdmin(ReadOnlyAdmin):
    list_display = ["title", "conference", "session", "bookmark_count", "withdrawn"]
    list_filter = ["conference", "withdrawn"]
    search_fields = ["title"]


@admin.register(models.Person)
class PersonAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "conference", "is_author"]
    list_filter = ["conference", "is_author"]
    search_fields = ["name"]


@admin.register(models.Bookmark)
class BookmarkAdmin(ReadOnlyAdmin):
    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self.delete_queryset(request, models.Bookmark.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        talks = set(queryset.values_list("talk", flat=True))
        queryset.delete()
        recount(models.Talk.objects.filter(pk__in=talks))


admin.site.register(
    [models.Authorship, models.Claim, models.Follow, models.Connection], ReadOnlyAdmin
)
