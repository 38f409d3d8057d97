"""The span of time and the category that a feed's page is held to."""

from datetime import timedelta

from django import forms
from django.http import HttpRequest, QueryDict
from django.utils import timezone

from common.forms import cleaned, one_of
from feeds.models import Feed
from feeds.rankings import Filter
from feeds.visits import window_label

RECENT_DAYS = {"week": 7, "month": 31, "year": 366}


class FilterForm(forms.Form):
    when = one_of(["new", "any", *RECENT_DAYS, "dates"])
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
