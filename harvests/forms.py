from django import forms
from django.conf import settings

from harvests.following import FIRST_WINDOW_DAYS
from harvests.models import Harvest
from harvests.sources.arxiv_fields import FIELDS

WINDOWS = [(30, "The last month"), (90, "The last three months"), (365, "The last year")]
WINDOWS += [(1095, "The last three years")]


class FieldsForm(forms.Form):
    codes = forms.MultipleChoiceField(
        label="arXiv",
        choices=[(code, code) for code in FIELDS],
        error_messages={"required": "Tick at least one field."},
    )
    days = forms.TypedChoiceField(
        label="Start with",
        choices=WINDOWS,
        coerce=int,
        initial=FIRST_WINDOW_DAYS[Harvest.Kind.ARXIV],
    )


class OpenAlexForm(forms.Form):
    kind = forms.ChoiceField(
        choices=[
            (Harvest.Kind.TOPIC, "A topic"),
            (Harvest.Kind.INSTITUTION, "An institution"),
            (Harvest.Kind.AUTHOR, "An author"),
            (Harvest.Kind.SEARCH, "A search"),
        ],
    )
    text = forms.CharField(
        label="OpenAlex",
        max_length=settings.MAX_QUERY_LENGTH,
        error_messages={"required": "Type a name, an id or the words of a search."},
    )
    name = forms.CharField(required=False, max_length=settings.MAX_QUERY_LENGTH)


class UploadForm(forms.Form):
    file = forms.FileField(error_messages={"required": "Choose a file."})
