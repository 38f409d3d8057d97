"""A feed's page, and the parts of it that load on request."""

from functools import lru_cache
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html_join
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from accounts.access import reader
from common.forms import cleaned
from common.paging import Pager
from common.presentation import presentation_of
from common.signals import announce
from explanations.standings import FEATURE_NOUNS, LISTS, TOP_COUNT
from feeds import changes, visits
from feeds.access import own_feed, paper_in
from feeds.badges import draw_bars, mark_changes
from feeds.cards import Card, cards_for, explain
from feeds.filtering import chosen_filter, query_in_view, time_spans
from feeds.forms import StandingsForm
from feeds.rankings import EVERYTHING, Ranking, corpus_of
from feeds.sources import slider_panel


@require_GET
@never_cache  # Back must not show a page from before the reader's last clicks
def feed_page(request: HttpRequest, feed_id: int) -> HttpResponse:
    feed, user, shows = own_feed(request, feed_id), reader(request), presentation_of(request)
    ranking = Ranking(feed, corpus=corpus_of(feed.generation, request.GET.get("snapshot", "")))
    visits.note_visit(ranking, user.last_login)
    when, only = chosen_filter(feed, request.GET) if shows.full_site else ("any", EVERYTHING)
    pager = Pager.asked_by(request)
    pager.count, shown = ranking.page(pager.size, pager.offset, only)
    cards = cards_for([item.paper for item in shown], user, feed)
    all_open = request.GET.get("why") == "all" and shows.can_open_all
    if all_open:
        explain(cards, ranking, shows.gamma)
    context = {
        "feed": feed,
        "tab": "papers",
        "cards": cards,
        "pager": pager,
        "snapshot": ranking.corpus.name,
        "all_open": all_open,
        "knows_terms": max(ranking.scorer.weights["terms"].values(), default=0) > 0,
        "unified": _unified(request),
        "changed": mark_changes(cards, ranking, shown, only),
        **(sidebar(ranking) if shows.global_explanation else {}),
    }
    if shows.full_site:
        draw_bars(cards, ranking, shown)
        context |= {
            "when": when,
            "only": only,
            "spans": time_spans(feed),
            "categories": _options(
                only.category, *ranking.standings("categories").choices(only.category)
            ),
            "sliders": slider_panel(ranking),
            "arrivals": visits.arrivals_during_visit(ranking),
        }
    announce(
        request,
        "feed_shown",
        feed=feed.pk,
        revision=feed.revision.number,
        papers=[{"id": item.paper.pk, "rank": item.rank} for item in shown],
        paper_terms={card.paper.pk: [term.name for term in card.why] for card in cards if card.why},
        terms=[standing.name for standing in context.get("standings", ())],
    )
    return render(request, "feeds/feed.html", context)


@lru_cache
def _options(chosen: str, *categories: str) -> str:
    rows = ((" selected" if label == chosen else "", label) for label in categories)
    return format_html_join("", "<option{}>{}</option>", rows)


def _unified(request: HttpRequest) -> bool:
    shows = presentation_of(request)
    chosen = reader(request).unified_explanations if shows.full_site else shows.unified
    return chosen and shows.global_explanation and shows.local_explanations


def sidebar(ranking: Ranking) -> dict[str, Any]:
    """The context of `feeds/parts/sidebar.html`."""
    terms = ranking.standings()
    return {
        "standings": list(map(terms.of, terms.top())),
        "standings_url": reverse("feeds:standings", args=[ranking.feed.pk]),
        "vocabulary_size": len(terms.space.names),
        "feature_sources": FEATURE_NOUNS,
        "lists": LISTS,
    }


@require_GET
def standings(request: HttpRequest, feed_id: int) -> HttpResponse:
    """The sidebar's list. With `among`, that paper's terms stand in their places in it."""
    ranking, shows = Ranking(own_feed(request, feed_id)), presentation_of(request)
    if not shows.global_explanation:
        raise Http404
    asked = cleaned(StandingsForm, request.GET)
    source = asked["source"] if shows.full_site and asked["source"] else "terms"
    found = ranking.standings(source)
    names = found.listed(asked["show"] or "top", asked["q"])
    if asked["show"] != "adjusted" or asked["q"]:
        names = names[:TOP_COUNT]
    placed = []
    if asked["among"] and shows.local_explanations:
        paper, found = paper_in(ranking.corpus, asked["among"], request), ranking.standings()
        placed = [term.name for term in ranking.why([paper], shows.gamma)[0]]
        names = found.by_weight({*found.top(), *placed})
    announce(request, "terms_listed", feed=feed_id, query=asked["q"], terms=names, placed=placed)
    context = {"standings": list(map(found.of, names)), "placed": placed, **asked}
    return render(request, "feeds/parts/standings.html", context)


@require_GET
def why(request: HttpRequest, feed_id: int, paper_id: int) -> HttpResponse:
    """One card again, with its local explanation open."""
    ranking, shows = Ranking(own_feed(request, feed_id)), presentation_of(request)
    if not shows.local_explanations:
        raise Http404
    paper = paper_in(ranking.corpus, str(paper_id), request)
    card = Card(paper)
    explain([card], ranking, shows.gamma)
    announce(request, "why_opened", feed=feed_id, paper=paper_id, terms=[t.name for t in card.why])
    context = {"feed": ranking.feed, "card": card, "unified": _unified(request)}
    return render(request, "feeds/parts/why_opened.html", context)


@require_GET
def preview(request: HttpRequest, feed_id: int) -> HttpResponse:
    feed = own_feed(request, feed_id)
    found = changes.preview(Ranking(feed), chosen_filter(feed, query_in_view(request, feed))[1])
    return render(request, "feeds/parts/preview.html", {"feed": feed, "preview": found})


@require_POST
def new_visit(request: HttpRequest, feed_id: int) -> HttpResponse:
    feed = own_feed(request, feed_id)
    visits.note_visit(Ranking(feed), None, start_new=True)
    return redirect(feed)
