"""Search, a paper's own page, and the seeds picked for a new feed."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST
from django.views.decorators.vary import vary_on_headers

from accounts.access import reader
from common.errors import Refusal
from common.forms import cleaned
from common.paging import Pager
from common.signals import announce
from feeds.access import corpus_for, own_feed, paper_in
from feeds.cards import cards_for
from feeds.forms import SearchForm
from feeds.lifecycle import create_feed
from feeds.models import Feed
from feeds.rankings import corpus_of
from feeds.similar import similar_paper_ids
from papers.lookup import find_papers
from papers.models import Paper

SIMILAR_COUNT = 10
SEEDS_KEY = "seeds"  # in the session, so that a reload or a second tab has the same seeds
MOST_PICKED_SEEDS = 100


def search_results(request: HttpRequest, feed: Feed | None = None) -> dict[str, Any]:
    """The context of `feeds/parts/results.html`."""
    asked, pager, user = cleaned(SearchForm, request.GET), Pager.asked_by(request), reader(request)
    corpus = corpus_for(request)
    query = asked.pop("q")
    pager.count, papers = corpus.search(
        query, user=user, limit=pager.size, offset=pager.offset, **asked
    )
    announce(request, "searched", query=query, papers=[paper.pk for paper in papers])
    return {
        "q": query,
        "filters": asked,
        "cards": cards_for(papers, user, feed),
        "pager": pager,
        "corpus_size": len(corpus.index),
        "seed_ids": picked_seed_ids(request),
        "feed": feed,
    }


def picked_seed_ids(request: HttpRequest) -> list[int]:
    return request.session.get(SEEDS_KEY, [])


def picked_seeds(request: HttpRequest) -> dict[str, Any]:
    """The context of `feeds/parts/new_feed.html`."""
    keys = picked_seed_ids(request)
    return {"seed_ids": keys, "seeds": corpus_for(request).papers(keys)}


@require_GET
@never_cache
@vary_on_headers("HX-Request")
def search(request: HttpRequest, new: bool = False) -> HttpResponse:
    context = search_results(request)
    if "HX-Request" in request.headers:
        return render(request, "feeds/parts/results.html", context)
    return render(request, "feeds/search.html", {**context, **picked_seeds(request), "new": new})


@require_GET
@never_cache
def find_for_feed(request: HttpRequest, feed_id: int) -> HttpResponse:
    context = search_results(request, own_feed(request, feed_id))
    if "HX-Request" in request.headers:
        return render(request, "feeds/parts/results.html", context)
    return render(request, "feeds/find.html", {**context, "tab": "find"})


@require_POST
def pick_seed(request: HttpRequest) -> HttpResponse:
    paper = paper_in(corpus_for(request), request.POST.get("paper", ""), request)
    picked = request.POST.get("picked")
    keys = [key for key in picked_seed_ids(request) if key != paper.pk]
    if picked:
        if len(keys) >= MOST_PICKED_SEEDS:
            raise Refusal(f"Pick at most {MOST_PICKED_SEEDS} seeds, or import a library for more.")
        keys.append(paper.pk)
    request.session[SEEDS_KEY] = keys
    announce(request, "seed_picked", paper=paper.pk, picked=bool(picked))
    context = {"paper": paper, **picked_seeds(request)}
    return render(request, "feeds/parts/seed_picked.html", context)


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    user = reader(request)
    seed_ids = [paper.pk for paper in find_papers(request.POST.getlist("seeds"), user)]
    feed = create_feed(user, request.POST.get("name", ""), seed_ids)
    request.session[SEEDS_KEY] = [key for key in picked_seed_ids(request) if key not in seed_ids]
    return redirect(feed)


@require_GET
@never_cache
def paper_page(request: HttpRequest, paper_id: int) -> HttpResponse:
    user, corpus = reader(request), corpus_of("")
    paper = get_object_or_404(Paper.objects.visible_to(user), pk=paper_id)
    similar = corpus.papers(similar_paper_ids(corpus, [paper], count=SIMILAR_COUNT))
    card, *cards = cards_for([paper, *similar], user)
    context = {"card": card, "cards": cards, "feeds": user.feeds.only("name", "owner")}
    return render(request, "feeds/paper.html", {**context, **picked_seeds(request)})
