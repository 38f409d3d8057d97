"""The list of feeds, and each feed's name, ratings and history."""

from django.contrib import messages
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from accounts.access import reader
from common.paging import Pager
from feeds import lifecycle
from feeds.access import own_feed
from feeds.cards import cards_for
from feeds.feedback import ratings_of
from feeds.history import describe, newest_first
from feeds.rankings import Ranking
from feeds.visits import arrivals_during_visit

SUMMARY_TERMS = 6
VERDICTS = {"": "All", "seed": "Seeds", "like": "Liked", "dislike": "Disliked"}


@require_GET
def home(request: HttpRequest) -> HttpResponse:
    feeds = reader(request).feeds.order_by(F("seen").desc(nulls_last=True), "id")
    return redirect(feeds.first() or "feeds:new")


@require_GET
def feed_list(request: HttpRequest) -> HttpResponse:
    own, pager = reader(request).feeds.select_related("latest"), Pager.asked_by(request)
    feeds = [
        {
            "feed": ranking.feed,
            "terms": ranking.standings().summary(SUMMARY_TERMS),
            "arrivals": arrivals_during_visit(ranking) if ranking.feed.seen else 0,
        }
        for ranking in map(Ranking, pager.take(own))
    ]
    return render(request, "feeds/list.html", {"feeds": feeds, "pager": pager})


@require_http_methods(["GET", "POST"])
def rename(request: HttpRequest, feed_id: int) -> HttpResponse:
    feed = own_feed(request, feed_id)
    if request.method == "POST":
        lifecycle.rename(feed, request.POST.get("name", ""))
        return redirect(feed)
    return render(request, "feeds/rename.html", {"feed": feed})


@require_POST
def copy(request: HttpRequest, feed_id: int) -> HttpResponse:
    return redirect(lifecycle.copy_feed(own_feed(request, feed_id)))


@require_POST
def delete(request: HttpRequest, feed_id: int) -> HttpResponse:
    feed = own_feed(request, feed_id)
    feed.delete()
    messages.success(request, f"“{feed.name}” was deleted.")
    return redirect("feeds:list")


@require_GET
@never_cache
def ratings(request: HttpRequest, feed_id: int) -> HttpResponse:
    feed, pager = own_feed(request, feed_id), Pager.asked_by(request)
    rated, verdict = ratings_of(feed), request.GET.get("show", "")
    if verdict and verdict in VERDICTS:
        rated = rated.filter(value=verdict)
    cards = cards_for([rating.paper for rating in pager.take(rated)], reader(request), feed)
    context = {"feed": feed, "tab": "ratings", "cards": cards, "pager": pager}
    return render(request, "feeds/ratings.html", {**context, "verdicts": VERDICTS, "show": verdict})


@require_GET
def history(request: HttpRequest, feed_id: int) -> HttpResponse:
    feed, pager = own_feed(request, feed_id), Pager.asked_by(request)
    entries = describe(feed, pager.take(newest_first(feed)))
    context = {"feed": feed, "tab": "history", "entries": entries, "pager": pager}
    return render(request, "feeds/history.html", context)
