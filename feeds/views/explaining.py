"""The page that takes one paper's score apart."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from accounts.access import reader
from common.templatetags.components import stacked_bar
from explanations.standings import FEATURE_NOUNS
from feeds.access import own_feed
from feeds.breakdowns import break_down
from feeds.cards import cards_for
from feeds.rankings import Ranking
from papers.models import Paper


@require_GET
@never_cache
def breakdown(request: HttpRequest, feed_id: int, paper_id: int) -> HttpResponse:
    ranking, user = Ranking(own_feed(request, feed_id)), reader(request)
    paper = get_object_or_404(Paper.objects.visible_to(user), pk=paper_id)
    found = break_down(ranking, paper)
    sources = list(ranking.scorer.sliders)
    standings = {source: ranking.standings(source) for source in FEATURE_NOUNS}
    rows = [
        {
            "part": part,
            "colour": sources.index(part.source),
            "standing": [standings[part.source].of(part.name)] if part.source in standings else [],
        }
        for part in found.contributions
    ]
    totals = {s: sum(p.value for p in found.contributions if p.source == s) for s in sources}
    context = {
        "feed": ranking.feed,
        "card": cards_for([paper], user, ranking.feed)[0],
        "breakdown": found,
        "rows": rows,
        "totals": totals,
        "bar": stacked_bar(totals, found.score),
    }
    return render(request, "feeds/breakdown.html", context)
