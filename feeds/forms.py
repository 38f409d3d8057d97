from datetime import timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpRequest, QueryDict
from django.utils import timezone

from common.forms import cleaned
from explanations.standings import FEATURE_NOUNS, LISTS
from feeds.models import MAX_NOTE_LENGTH, Feed, Rating
from feeds.rankings import Filter
from feeds.visits import window_label

RECENT_DAYS = {"week": 7, "month": 31, "year": 366}


def _choice(values: Any, required: bool = False) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[(value, value) for value in values], required=required)


class FilterForm(forms.Form):
    when = _choice(["new", "any", *RECENT_DAYS, "dates"])
    since = forms.DateField(required=False)
    until = forms.DateField(required=False)
    category = forms.CharField(required=False, max_length=100)


def chosen_filter(feed: Feed, query: QueryDict) -> tuple[str, Filter]:
    """The span of time that is selected, and the filter that it and the category make."""
    asked = cleaned(FilterForm, query)
    when = asked["when"] or ("dates" if asked["since"] or asked["until"] else "new")
    if when == "new" and not feed.window_after:
        when = "any"
    since, until = (asked["since"], asked["until"]) if when == "dates" else (None, None)
    if when in RECENT_DAYS:
        since = timezone.localdate() - timedelta(RECENT_DAYS[when])
    return when, Filter(since, until, asked["category"], feed.window_after if when == "new" else 0)


def query_in_view(request: HttpRequest, feed: Feed) -> QueryDict:
    """The filters of the feed's page that this request came from, if it came from there."""
    address = request.build_absolute_uri(feed.get_absolute_url())
    page, _, query = request.headers.get("Referer", "").partition("?")
    filters = QueryDict(query if page == address else "", mutable=True)
    for stale in ("page", "snapshot"):
        filters.pop(stale, None)
    return filters


def time_spans(feed: Feed) -> dict[str, str]:
    return {
        **({"new": window_label(feed)} if feed.window_after else {}),
        "any": "Any time",
        **{span: f"Published in the past {span}" for span in RECENT_DAYS},
        "dates": "Between dates…",
    }


class SearchForm(forms.Form):
    q = forms.CharField(required=False, strip=False)
    category = forms.CharField(required=False, max_length=100)
    since = forms.DateField(required=False)
    until = forms.DateField(required=False)


class StandingsForm(forms.Form):
    q = forms.CharField(required=False, max_length=settings.MAX_QUERY_LENGTH)
    source = _choice(FEATURE_NOUNS)
    show = _choice(LISTS)
    among = forms.CharField(required=False)


class AnnotationForm(forms.Form):
    term = forms.CharField(max_length=settings.MAX_QUERY_LENGTH)
    source = _choice(FEATURE_NOUNS, required=True)
    act = _choice(["plus", "minus", "reset", "mute", "unmute"], required=True)


class RatingForm(forms.Form):
    paper = forms.CharField()
    rating = _choice(Rating.Value.values, required=True)


class SliderForm(forms.Form):
    source = forms.CharField()
    value = forms.IntegerField(min_value=0, max_value=10)


class RevisionForm(forms.Form):
    revision = forms.IntegerField(min_value=1)


class NoteForm(forms.Form):
    note = forms.CharField(required=False, max_length=MAX_NOTE_LENGTH)
