"""The three ways to bring papers: a file, pasted text, and an author's name."""

from django.conf import settings
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.access import reader
from common.errors import Refusal
from common.paging import Pager
from library import authors, importing
from library.models import Import
from library.private import private_records
from papers.lookup import find_papers


@require_http_methods(["GET", "POST"])
@never_cache
def start(request: HttpRequest) -> HttpResponse:
    user, problem, status = reader(request), "", 200
    if request.method == "POST":
        try:
            return redirect(_imported(request))
        except Refusal as refusal:
            problem, status = str(refusal), refusal.status
    pager = Pager.asked_by(request)
    earlier = user.imports.defer("last_topics").annotate(size=Count("entries"))
    context = {
        "problem": problem,
        "text": request.POST.get("text", ""),
        "imports": pager.take(earlier.order_by("-created")),
        "pager": pager,
        "private_count": private_records(user).count(),
        "most_megabytes": settings.MAX_UPLOAD_BYTES // 2**20,
        "most_records": settings.MAX_UPLOAD_RECORDS,
    }
    return render(request, "library/start.html", context, status=status)


def _imported(request: HttpRequest) -> Import:
    if "text" in request.POST:
        return importing.import_text(reader(request), request.POST["text"])
    return importing.import_upload(reader(request), request.FILES.getlist("file"))


@require_http_methods(["GET", "POST"])
def author(request: HttpRequest) -> HttpResponse:
    user, name = reader(request), request.GET.get("name", "").strip()
    if request.method == "POST":
        ticked = find_papers(request.POST.getlist("papers"), user)
        return redirect(importing.import_papers(user, f"Papers by {name}", ticked))
    papers, cut_short = authors.papers_by(name, user)
    context = {
        "name": name,
        "count": len(papers),
        "cut_short": cut_short,
        "circles": authors.circles(name, papers),
    }
    return render(request, "library/author.html", context)
