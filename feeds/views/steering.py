"""The buttons that change a feed: ratings, annotations, sliders, Refresh and the undos."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from common.forms import cleaned
from common.presentation import presentation_of
from common.signals import announce
from feeds import feedback, revisions
from feeds.access import own_feed, paper_in
from feeds.cards import Card
from feeds.filtering import query_in_view
from feeds.forms import AnnotationForm, RatingForm, RevisionForm, SliderForm
from feeds.models import Feed
from feeds.rankings import Ranking, corpus_of

STEPS = {"plus": 1, "minus": -1}


def feedback_view(view: Callable[[HttpRequest, Feed], HttpResponse]) -> Any:
    """A POST to the reader's own feed, which does nothing where feedback is switched off."""

    @require_POST
    @wraps(view)
    def checked(request: HttpRequest, feed_id: int) -> HttpResponse:
        feed = own_feed(request, feed_id)
        if not presentation_of(request).feedback:
            return HttpResponse(status=204)
        return view(request, feed)

    return checked


@feedback_view
def rate(request: HttpRequest, feed: Feed) -> HttpResponse:
    asked = cleaned(RatingForm, request.POST)
    paper = paper_in(corpus_of(feed.generation), asked["paper"], request)
    rating = feedback.rate(feed, paper, asked["rating"])
    announce(request, "paper_rated", feed=feed.pk, paper=paper.pk, rating=rating.value)
    card = Card(paper, rating=rating.value, rating_pending=rating.is_pending)
    return render(request, "feeds/parts/rated.html", {"feed": feed, "card": card})


@feedback_view
def annotate(request: HttpRequest, feed: Feed) -> HttpResponse:
    asked = cleaned(AnnotationForm, request.POST)
    term, source, act = asked["term"], asked["source"], asked["act"]
    _check_on_offer(request, feed, term, source, act)
    if act in STEPS:
        standing = feedback.adjust(feed, term, STEPS[act], source)
    elif act == "reset":
        standing = feedback.reset(feed, term, source)
    else:
        standing = feedback.mute(feed, term, act == "mute", source)
    announce(
        request,
        "term_annotated",
        feed=feed.pk,
        term=standing.name,
        act=act,
        rating=standing.shown,
        learned=standing.learned,
        paper=request.POST.get("paper", ""),
    )
    context: dict[str, Any] = {"feed": feed, "standing": standing}
    if presentation_of(request).full_site:
        context["can_mute"] = True
        # Asking for one of the offered companions must not replace the offer.
        if act in ("minus", "mute") and "offered" not in request.POST:
            context["companions"] = Ranking(feed).standings().companions_of(standing)
    return render(request, "feeds/parts/annotated.html", context)


def _check_on_offer(request: HttpRequest, feed: Feed, term: str, source: str, act: str) -> None:
    """The answer shows a term's rating, so a reduced page may ask only about terms it shows."""
    shows = presentation_of(request)
    if shows.full_site:
        return
    if source != "terms" or act in ("mute", "unmute"):
        raise Http404
    if not shows.global_explanation:
        ranking = Ranking(feed)
        paper = paper_in(ranking.corpus, request.POST.get("paper", ""), request)
        offered = ranking.why([paper], shows.gamma)[0] if shows.local_explanations else []
        if term not in [offer.name for offer in offered]:
            raise Http404


@feedback_view
def slide(request: HttpRequest, feed: Feed) -> HttpResponse:
    asked = cleaned(SliderForm, request.POST)
    feedback.set_sliders(feed, {asked["source"]: asked["value"]})
    announce(request, "slider_moved", feed=feed.pk, **asked)
    return render(request, "feeds/parts/pending_changed.html", {"feed": feed})


def _revised(request: HttpRequest, feed: Feed, action: str) -> HttpResponse:
    """Back to the feed's first page, under the filter that the reader had chosen."""
    announce(request, action, feed=feed.pk, revision=feed.revision.number)
    query = query_in_view(request, feed)
    return redirect(feed.get_absolute_url() + (f"?{query.urlencode()}" if query else ""))


@feedback_view
def refresh(request: HttpRequest, feed: Feed) -> HttpResponse:
    revisions.refresh(feed)
    return _revised(request, feed, "refreshed")


@feedback_view
def undo_refresh(request: HttpRequest, feed: Feed) -> HttpResponse:
    revisions.undo_refresh(feed, cleaned(RevisionForm, request.POST)["revision"])
    return _revised(request, feed, "refresh_undone")


@feedback_view
def undo_all(request: HttpRequest, feed: Feed) -> HttpResponse:
    revisions.undo_all(feed)
    return _revised(request, feed, "all_undone")


@feedback_view
def discard(request: HttpRequest, feed: Feed) -> HttpResponse:
    feedback.discard_pending(feed)
    return _revised(request, feed, "pending_discarded")


@feedback_view
def return_to(request: HttpRequest, feed: Feed) -> HttpResponse:
    revisions.return_to(feed, cleaned(RevisionForm, request.POST)["revision"])
    return _revised(request, feed, "returned")
