"""The page that takes one paper's score apart, and the page that asks for ratings."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from accounts.access import reader
from common.templatetags.components import stacked_bar
from explanations.standings import FEATURE_NOUNS
from feeds import why_not
from feeds.access import own_feed
from feeds.cards import cards_for
from feeds.estimates import word_estimate
from feeds.rankings import Ranking
from feeds.teaching import questions
from papers.models import Paper


def _paper(request: HttpRequest, paper_id: int) -> Paper:
    return get_object_or_404(Paper.objects.visible_to(reader(request)), pk=paper_id)


@require_GET
@never_cache
def breakdown(request: HttpRequest, feed_id: int, paper_id: int) -> HttpResponse:
    ranking, paper = Ranking(own_feed(request, feed_id)), _paper(request, paper_id)
    found = why_not.why_not(ranking, paper)
    parts, sources = found.breakdown.contributions, list(ranking.scorer.sliders)
    standings = {source: ranking.standings(source) for source in FEATURE_NOUNS}
    rows = [
        {
            "part": part,
            "colour": sources.index(part.source),
            "standing": [standings[part.source].of(part.name)] if part.source in standings else [],
        }
        for part in parts
    ]
    totals = {source: sum(p.value for p in parts if p.source == source) for source in sources}
    context = {
        "feed": ranking.feed,
        "card": cards_for([paper], reader(request), ranking.feed)[0],
        "breakdown": found.breakdown,
        "why_not": found,
        "top": why_not.TOP,
        "rows": rows,
        "totals": totals,
        "bar": stacked_bar(totals, found.breakdown.score),
    }
    return render(request, "feeds/breakdown.html", context)


@require_POST
def bring_in(request: HttpRequest, feed_id: int, paper_id: int) -> HttpResponse:
    feed, paper = own_feed(request, feed_id), _paper(request, paper_id)
    rank = why_not.bring_in(feed, paper)
    messages.success(request, f"“{paper}” now ranks {rank}.")
    return redirect(f"{feed.get_absolute_url()}?when=any")


@require_GET
def estimate(request: HttpRequest, feed_id: int, paper_id: int) -> HttpResponse:
    words = word_estimate(Ranking(own_feed(request, feed_id)), _paper(request, paper_id))
    return render(request, "feeds/parts/estimate.html", {"words": words})


@require_GET
@never_cache
def teach(request: HttpRequest, feed_id: int) -> HttpResponse:
    feed = own_feed(request, feed_id)
    asked = questions(Ranking(feed))
    cards = cards_for(asked.papers, reader(request), feed)
    context = {"feed": feed, "tab": "teach", "cards": cards, "standings": asked.terms}
    return render(request, "feeds/teach.html", context)
