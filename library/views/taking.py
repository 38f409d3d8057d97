"""Taking papers out: exports, and private records."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from accounts.access import reader
from common.errors import Refusal
from common.forms import cleaned
from common.paging import Pager
from feeds.access import own_feed
from feeds.cards import cards_for
from feeds.filtering import chosen_filter
from feeds.saving import READ_BY_SHELF
from library import exports
from library.private import private_records, remove_records, unused_records
from papers.lookup import find_papers


class SizeForm(forms.Form):
    limit = forms.IntegerField(required=False, min_value=1, max_value=exports.LARGEST_SIZE)


@require_GET
def saved(request: HttpRequest, format_key: str) -> HttpResponse:
    read = READ_BY_SHELF.get(request.GET.get("show", ""))
    return exports.export_saved(reader(request), format_key, read)


@require_GET
def feed(request: HttpRequest, feed_id: int, format_key: str) -> HttpResponse:
    feed = own_feed(request, feed_id)
    _, only = chosen_filter(feed, request.GET)
    limit = cleaned(SizeForm, request.GET)["limit"] or exports.USUAL_SIZE
    return exports.export_feed(feed, format_key, only, limit)


@require_GET
@never_cache
def records(request: HttpRequest) -> HttpResponse:
    user, pager = reader(request), Pager.asked_by(request)
    cards = cards_for(pager.take(private_records(user)), user)
    context = {"cards": cards, "pager": pager, "unused": unused_records(user).count()}
    return render(request, "library/records.html", context)


@require_POST
def remove(request: HttpRequest) -> HttpResponse:
    user = reader(request)
    if "unused" in request.POST:
        count = remove_records(unused_records(user))
    elif ticked := find_papers(request.POST.getlist("papers"), user):
        count = remove_records(private_records(user).filter(pk__in=[each.pk for each in ticked]))
    else:
        raise Refusal("Tick the records to remove.")
    messages.success(request, f"{count:,} private record{pluralize(count)} removed.")
    return redirect("library:records")
