from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.admin.widgets import AdminTextInputWidget
from django.db.models import TextField, URLField
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from advisors import directories, tasks
from advisors.atlas import open_atlas
from advisors.finder import Finder
from advisors.models import Directory, Member
from advisors.outside.photos import thumbnail
from advisors.staff_lists import read_staff
from common.admin import AfterDeleting
from common.errors import Unavailable
from common.forms import shown_in_form
from common.jobs import enqueue_unless_waiting
from papers.corpus import current_corpus

MOST_NAMED = 10  # in one message


class DirectoryForm(forms.ModelForm[Directory]):
    people = forms.FileField(
        required=False,
        help_text="A CSV or xlsx file with a column “name” and, if you like, “photo”, “page”, "
        "“keywords”, “affiliation” and “paper”. It replaces the people listed so far.",
    )

    def clean_people(self) -> Any:
        with shown_in_form():
            return self.cleaned_data["people"] and read_staff(self.cleaned_data["people"])

    def clean_categories(self) -> str:
        index = current_corpus().index
        names = Directory(categories=self.cleaned_data["categories"]).category_names
        if unknown := [name for name in names if not index.in_category(name).any()]:
            raise forms.ValidationError(f"No paper here is in the category “{unknown[0]}”.")
        return ", ".join(names)

    def clean_institution(self) -> str:
        institution = self.cleaned_data["institution"]
        if institution and settings.OFFLINE and "institution" in self.changed_data:
            raise forms.ValidationError("This site is offline, so it cannot ask OpenAlex.")
        return institution

    def clean(self) -> None:
        has_people = self.instance.pk and self.instance.members.exists()
        given = map(self.cleaned_data.get, ("people", "institution", "categories"))
        if not (self.errors or has_people or any(given)):
            raise forms.ValidationError("Give a file of people, an institution or categories.")


@admin.register(Directory)
class DirectoryAdmin(admin.ModelAdmin[Directory]):
    form = DirectoryForm
    fields = ["name", "people", "institution", "categories", "listed", "outcome"]
    readonly_fields = ["listed", "outcome"]
    when_empty = "A directory holds the search for advisors to a department or a field."
    list_display = ["name", "researchers", "listed", "institution", "categories"]

    def researchers(self, directory: Directory) -> int | None:
        try:
            return Finder(directory).size
        except Unavailable:
            return None

    def listed(self, directory: Directory) -> str | None:
        if not (count := directory.pk and directory.members.count()):
            return None
        url = f"{reverse('admin:advisors_member_changelist')}?directory__id__exact={directory.pk}"
        return format_html('<a href="{}">{}</a>', url, count)

    def save_model(self, request: HttpRequest, obj: Directory, form: Any, change: bool) -> None:
        if "institution" in form.changed_data:
            obj.institution_read, obj.outcome = None, ""
            Member.objects.filter(directory=obj.pk, from_institution=True).delete()
        super().save_model(request, obj, form, change)
        if form.cleaned_data["people"]:
            members, faults = form.cleaned_data["people"]
            directories.replace_staff(open_atlas().graph, obj, members)
            self._warn(request, "", [f"{each.position}: {each.reason}" for each in faults])
            self._warn(
                request,
                "These cannot be recommended yet, since too few of their papers are here or it is "
                "unclear which namesake is meant (a column “paper” settles that): ",
                [member.label for member in members if not member.bylines],
            )
        _request_outside_data()

    def _warn(self, request: HttpRequest, opening: str, items: list[str]) -> None:
        if items:
            more = f"; and {len(items) - MOST_NAMED:,} more" * (len(items) > MOST_NAMED)
            text = opening + "; ".join(items[:MOST_NAMED]) + more
            self.message_user(request, text, messages.WARNING)


class MemberForm(forms.ModelForm[Member]):
    picture = forms.FileField(label="Upload a photo", required=False)
    remove_photo = forms.BooleanField(required=False)

    def clean_picture(self) -> bytes:
        with shown_in_form():
            return self.cleaned_data["picture"] and thumbnail(self.cleaned_data["picture"].read())


@admin.register(Member)
class MemberAdmin(AfterDeleting):
    form = MemberForm
    list_display = ["label", "directory", "in_the_graph", "photo_problem"]
    list_filter = ["directory"]
    search_fields = ["label"]
    formfield_overrides = {
        TextField: {"widget": AdminTextInputWidget},
        URLField: {"assume_scheme": "https"},
    }

    @admin.display(boolean=True)
    def in_the_graph(self, member: Member) -> bool:
        return bool(member.bylines)

    def save_model(self, request: HttpRequest, obj: Member, form: Any, change: bool) -> None:
        if form.cleaned_data["remove_photo"]:
            obj.photo, obj.photo_url = b"", ""
        elif {"picture", "photo_url"} & set(form.changed_data):
            obj.photo, obj.photo_problem = form.cleaned_data["picture"] or b"", ""
        super().save_model(request, obj, form, change)
        if not obj.bylines or {"label", "paper"} & set(form.changed_data):
            directories.match(open_atlas().graph, obj.directory, [obj])
        _touch_all()
        _request_outside_data()

    def deleted(self) -> None:
        _touch_all()


def _touch_all() -> None:
    """A member may have moved from any of them."""
    for directory in Directory.objects.all():
        directories.touch(directory)


def _request_outside_data() -> None:
    if not settings.OFFLINE:
        enqueue_unless_waiting(tasks.complete_directories)
        enqueue_unless_waiting(tasks.look_up_researchers)
