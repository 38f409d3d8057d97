from django import forms
from django.conf import settings

from common.forms import one_of
from explanations.standings import FEATURE_NOUNS, LISTS
from feeds.models import MAX_NOTE_LENGTH, Rating


class SearchForm(forms.Form):
    q = forms.CharField(required=False, strip=False)
    category = forms.CharField(required=False, max_length=100)
    since = forms.DateField(required=False)
    until = forms.DateField(required=False)


class StandingsForm(forms.Form):
    q = forms.CharField(required=False, max_length=settings.MAX_QUERY_LENGTH)
    source = one_of(FEATURE_NOUNS)
    show = one_of(LISTS)
    among = forms.CharField(required=False)


class AnnotationForm(forms.Form):
    term = forms.CharField(max_length=settings.MAX_QUERY_LENGTH)
    source = one_of(FEATURE_NOUNS, required=True)
    act = one_of(["plus", "minus", "reset", "mute", "unmute"], required=True)


class RatingForm(forms.Form):
    paper = forms.CharField()
    rating = one_of(Rating.Value.values, required=True)


class SliderForm(forms.Form):
    source = forms.CharField()
    value = forms.IntegerField(min_value=0, max_value=10)


class RevisionForm(forms.Form):
    revision = forms.IntegerField(min_value=1)


class NoteForm(forms.Form):
    note = forms.CharField(required=False, max_length=MAX_NOTE_LENGTH)
