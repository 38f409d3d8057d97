"""Studies in admin: the list, a new study, and a study's settings."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q, QuerySet, URLField
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from accounts.access import owned, reader
from common.errors import Refusal
from studies import labelling, lifecycle
from studies.admin import designing, pools, results, running  # noqa: F401 - they register pages
from studies.admin.pages import PAGES, Page, go_to
from studies.design.files import MOST_BYTES, PRESETS, preset, read_design
from studies.models import Participant, Study


class NewStudyForm(forms.ModelForm[Study]):
    preset = forms.ChoiceField(
        label="Start from",
        required=False,  # attaching a file says it
        choices={**{name: f"The {name} preset" for name in PRESETS}, "file": "A design file"},
        widget=forms.RadioSelect,
        help_text="Advisors: participants choose advisors, with a profile and with a plain search. "
        "Controlled: they judge papers of preset feeds, which three labellers mark first. "
        "Exploratory: they curate feeds on their own topics. You can edit any of them.",
    )
    file = forms.FileField(label="Design file", required=False)

    class Meta:
        model = Study
        fields = ["name"]

    def clean(self) -> None:
        start, file = self.cleaned_data.get("preset"), self.cleaned_data.get("file")
        if (start in PRESETS) == bool(file):
            raise forms.ValidationError("Choose a preset or attach a design file, but not both.")
        try:
            design = read_design(file.read(MOST_BYTES + 1)) if file else preset(str(start))
            self.instance.design_json = design.to_json()
        except Refusal as refusal:
            self.add_error("file", str(refusal))


@admin.register(Study)
class StudyAdmin(admin.ModelAdmin[Study]):
    when_empty = "“Add study” starts one from a preset, which you can edit and preview."
    list_display = ["study", "state", "finished", "places", "opened"]
    list_display_links = None
    search_fields = ["name"]
    filter_horizontal = ["labellers"]
    change_form_template = "admin/studies/settings.html"
    formfield_overrides = {URLField: {"assume_scheme": "https"}}
    fieldsets = [
        (None, {"fields": ["name", "places", "drop_out_minutes", "seed"]}),
        ("Recruiting", {"fields": ["has_shared_link", "panel_parameter"]}),
        ("At the end", {"fields": ["completion_code", "return_url"]}),
        ("Controlled studies", {"fields": ["labellers"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Study]:
        done = Q(participants__finished__isnull=False)
        return reader(request).studies.annotate(
            **{
                kind: Count("participants", filter=done & Q(participants__kind=kind))
                for kind in ("real", "simulated")
            }
        )

    @admin.display(ordering="name")
    def study(self, study: Study) -> str:
        address = reverse("admin:studies_study_overview", args=[study.pk])
        return format_html('<a href="{}"><strong>{}</strong></a>', address, study.name)

    def finished(self, study: Any) -> str:
        counts = [study.real, study.simulated and f"{study.simulated} scripted"]
        return ", and ".join(str(count) for count in counts if count) or "0"

    def get_fieldsets(self, request: HttpRequest, obj: Study | None = None) -> Any:
        return self.fieldsets if obj else [(None, {"fields": ["name", "preset", "file"]})]

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kw: Any
    ) -> Any:
        return super().get_form(request, obj, change, **kw) if obj else NewStudyForm

    def get_readonly_fields(self, request: HttpRequest, obj: Study | None = None) -> list[str]:
        if not obj or obj.state == Study.State.DRAFT:
            return []
        return ["seed", "labellers", *(["panel_parameter"] if lifecycle.has_data(obj) else [])]

    def save_model(self, request: HttpRequest, obj: Study, form: Any, change: bool) -> None:
        obj.owner = reader(request)
        # Only what the form changed, since arrivals are counted in the same row meanwhile.
        changed = [name for name in form.changed_data if name != "labellers"]
        obj.save(update_fields=changed if change else None)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if "labellers" in form.changed_data:
            form.instance.participants.filter(kind=Participant.Kind.PREVIEW).delete()
            for feed in form.instance.preset_feeds.all():
                labelling.fill_pools(feed)

    def response_add(self, request: HttpRequest, obj: Study, *_: Any, **__: Any) -> HttpResponse:
        return go_to("overview", obj)

    def response_change(self, request: HttpRequest, obj: Study) -> HttpResponse:
        messages.success(request, "The settings were saved.")
        return go_to("overview", obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """A summary, where Django would list every event."""
        people = Participant.objects.filter(study__in=objs).count()
        counts = {"studies": len(objs), "participants, with all their data": people}
        return [str(study) for study in objs], counts, set(), []

    def get_urls(self) -> list[URLPattern]:
        own = [
            path(
                f"<int:study_id>/{route}", self._serve(view), name=f"studies_study_{view.__name__}"
            )
            for route, view in PAGES.items()
        ]
        return own + super().get_urls()

    def _serve(self, view: Page) -> Page:
        def for_the_owner(request: HttpRequest, study_id: int, **values: Any) -> HttpResponse:
            study = owned(Study, request, pk=study_id)
            if not self.has_change_permission(request, study):
                raise PermissionDenied
            try:
                return view(request, study, **values)
            except Refusal as refusal:
                messages.error(request, str(refusal))
                return go_to("overview", study)

        return self.admin_site.admin_view(for_the_owner)
