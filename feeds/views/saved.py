"""Bookmarks and the page of saved papers."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from accounts.access import reader
from common.forms import cleaned
from common.paging import Pager
from common.presentation import presentation_of
from common.signals import announce
from feeds.access import corpus_for, paper_in
from feeds.cards import Card
from feeds.forms import NoteForm
from feeds.saving import READ_BY_SHELF, save_paper, saved_papers, unsave_paper
from papers.lookup import find_paper

SHELVES = {"": "All", "unread": "Unread", "read": "Read"}


@require_GET
@never_cache
def saved_page(request: HttpRequest) -> HttpResponse:
    shelf, pager = request.GET.get("show", ""), Pager.asked_by(request)
    saved = saved_papers(reader(request), READ_BY_SHELF.get(shelf))
    items = [(item, Card(item.paper, saved=True)) for item in pager.take(saved)]
    context = {"items": items, "pager": pager, "shelves": SHELVES, "show": shelf}
    return render(request, "feeds/saved.html", context)


@require_POST
def bookmark(request: HttpRequest) -> HttpResponse:
    if not presentation_of(request).feedback:
        return HttpResponse(status=204)
    user, saved = reader(request), bool(request.POST.get("saved"))
    paper = paper_in(corpus_for(request), request.POST.get("paper", ""), request)
    if saved:
        save_paper(user, paper)
    else:
        # A note is the reader's own writing: a stray click must not take it with the bookmark.
        noted = user.saved_papers.filter(paper=paper).exclude(note="").exists()
        if noted and not request.POST.get("confirmed"):
            context = {"card": Card(paper, saved=True), "noted": True, "replace": True}
            return render(request, "feeds/parts/bookmark.html", context)
        unsave_paper(user, paper)
    announce(request, "bookmarked", paper=paper.pk, saved=saved)
    context = {"card": Card(paper, saved=saved), "replace": True}
    return render(request, "feeds/parts/bookmark.html", context)


@require_POST
def write_on(request: HttpRequest) -> HttpResponse:
    """Sets the note or the read mark, whichever is sent, so two tabs cannot undo each other."""
    user = reader(request)
    paper = find_paper(request.POST.get("paper", ""), user)
    if "note" in request.POST:
        save_paper(user, paper, note=cleaned(NoteForm, request.POST)["note"])
    else:
        save_paper(user, paper, read=bool(request.POST.get("read")))
    return HttpResponse(status=204)


@require_POST
def consent(request: HttpRequest) -> HttpResponse:
    """The reader's answer to whether their saves may count in the community source."""
    user = reader(request)
    user.shares_saves = bool(request.POST.get("shares"))
    user.save(update_fields=["shares_saves"])
    return redirect("feeds:saved")
