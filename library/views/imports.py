"""One import: the feeds that it offers, and its report."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.humanize.templatetags.humanize import intcomma
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from accounts.access import owned, reader
from common.errors import Refusal
from common.forms import cleaned, one_of
from common.paging import Pager
from feeds.access import own_feed
from library import reports, using
from library.models import Import
from library.topics import topics_of
from papers import rows
from ranking.clustering import MOST_TOPICS

EXAMPLES = 3
TICKED_SHARE = 0.15  # of the largest topic; a smaller one is offered unticked
REPORT_PAGE_SIZE = 100
SHELF_LABELS = {
    "read": "All",
    "matched": "Matched",
    "added": "Added",
    "skipped": "Skipped",
    "waiting": "To look up",
    "found": "Looked up",
    "unknown": "Not found",
    "failed": "Look-up failed",
}


class TopicsForm(forms.Form):
    topics = forms.IntegerField(required=False, min_value=1, max_value=MOST_TOPICS)


class UseForm(forms.Form):
    use = one_of(["topics", "one", "feed", "saved"], required=True)
    name = forms.CharField(required=False)
    feed = forms.IntegerField(required=False)


def _summary(source: Import) -> dict[str, Any]:
    counts = reports.counts(source)
    delay = reports.lookup_delay(source) if counts["waiting"] else ""
    return {"source": source, "counts": counts, "delay": delay}


@require_GET
@never_cache
def offer(request: HttpRequest, import_id: int) -> HttpResponse:
    source = owned(Import, request, pk=import_id)
    asked = cleaned(TopicsForm, request.GET)["topics"]
    topics, size = topics_of(source, asked), len(reports.paper_ids(source))
    context = {
        "topics": [
            (topic, " ".join(map(str, topic.seeds)), rows.papers_in_order(topic.seeds[:EXAMPLES]))
            for topic in topics
        ],
        "size": size,
        "least_ticked": len(topics[0].seeds) * TICKED_SHARE if topics else 0,
        "in_no_topic": size - sum(len(topic.seeds) for topic in topics),
        "fewer": len(topics) - 1,
        "more": len(topics) + 1 if (asked or 0) <= len(topics) < MOST_TOPICS else 0,
        "feeds": reader(request).feeds.only("name", "owner"),
    }
    return render(request, "library/offer.html", _summary(source) | context)


@require_GET
@never_cache
def report(request: HttpRequest, import_id: int) -> HttpResponse:
    source, pager = owned(Import, request, pk=import_id), Pager.asked_by(request)
    summary, shown = _summary(source), request.GET.get("show", "read")
    entries = reports.entries_on(source, shown)
    pager.size = REPORT_PAGE_SIZE
    shelves = [(key, SHELF_LABELS[key], count) for key, count in summary["counts"].items() if count]
    context = {"entries": pager.take(entries), "pager": pager, "shelves": shelves, "show": shown}
    return render(request, "library/report.html", summary | context)


@require_GET
@never_cache
def progress(request: HttpRequest, import_id: int) -> HttpResponse:
    context = _summary(owned(Import, request, pk=import_id))
    return render(request, "library/lookups.html", context | {"polled": True})


@require_POST
def use(request: HttpRequest, import_id: int) -> HttpResponse:
    source, asked = owned(Import, request, pk=import_id), cleaned(UseForm, request.POST)
    match asked["use"]:
        case "one":
            return redirect(using.make_one_feed(source, asked["name"]))
        case "topics":
            feeds = using.make_feeds(source, _ticked_topics(request.POST))
            return redirect(feeds[0] if len(feeds) == 1 else "feeds:list")
        case "feed":
            feed = own_feed(request, asked["feed"] or 0)
            count = using.add_to_feed(source, feed)
            added = f"{intcomma(count)} seed{pluralize(count)} added. Refresh applies them."
            messages.success(request, added if count else "The feed has rated all of them already.")
            return redirect(feed)
    count = using.add_to_saved(source)
    added = f"{intcomma(count)} paper{pluralize(count)} saved."
    messages.success(request, added if count else "All of them were saved already.")
    return redirect("feeds:saved")


def _ticked_topics(form: QueryDict) -> list[tuple[str, list[int]]]:
    try:
        return [
            (str(form[f"name-{number}"]), list(map(int, str(form[f"seeds-{number}"]).split())))
            for number in form.getlist("topic")
        ]
    except KeyError, ValueError:
        raise Refusal("The form was incomplete. Reload the page.") from None


@require_POST
def delete(request: HttpRequest, import_id: int) -> HttpResponse:
    source = owned(Import, request, pk=import_id)
    source.delete()
    messages.success(request, f"The report of “{source.name}” was deleted.")
    return redirect("library:import")
