"""The page, and building the profile on it."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from accounts.access import reader
from advisors import bridges, profiles
from advisors.describing import describe
from advisors.forms import DirectoryChoice, SourceForm, WeightForm
from advisors.keywords import find_keyword, keywords_of_query
from advisors.models import Directory
from advisors.suggesting import suggestions
from advisors.views.desk import Desk
from advisors.views.people import details_for
from common.errors import Refusal
from common.forms import cleaned
from common.limits import check_query_length
from common.signals import announce
from feeds.access import own_feed
from papers.text import one_line

ROUTES = ("search", "recommended", "details")
AFTER_A_CHANGE = ("profile", "recommended", "results")


@require_GET
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    return draw_page(request)


def draw_page(request: HttpRequest) -> HttpResponse:
    desk = Desk(request)
    if desk.finder.size:
        announce(request, "advisors_shown", advisors=[card.handle for card in desk.cards])
    context = {
        "desk": desk,
        "directories": Directory.objects.all(),
        "feeds": reader(request).feeds.only("name", "owner"),
        "entry": {"papers": settings.ADVISOR_MIN_PAPERS, "years": settings.ADVISOR_ACTIVE_YEARS},
    }
    return render(request, "advisors/page.html", context)


@require_GET
def suggest(request: HttpRequest) -> HttpResponse:
    desk, typed = Desk(request).with_profile(), one_line(request.GET.get("keyword", ""))
    present = {keyword.name for keyword in profiles.weights_of(desk.profile)}
    found = suggestions(desk.finder.atlas, typed, desk.finder.holders)
    context = {"keywords": [keyword for keyword in found if keyword.name not in present]}
    return render(request, "advisors/parts/suggestions.html", context)


@require_POST
def search(request: HttpRequest) -> HttpResponse:
    """The plain search: a query stands in for the whole profile."""
    desk, query = Desk(request), one_line(request.POST.get("query", ""))
    if not desk.setup.plain:
        raise Http404
    check_query_length(query)
    keywords = keywords_of_query(desk.finder.atlas, query)
    profiles.replace_keywords(desk.profile, dict.fromkeys(keywords, profiles.START))
    announce(request, "advisors_searched", query=query, keywords=[each.name for each in keywords])
    return desk.redraw("results", query=query)


@require_POST
def add(request: HttpRequest) -> HttpResponse:
    desk, route = Desk(request).with_profile(), request.POST.get("route")
    typed = request.POST.get("keyword", "")
    try:
        keyword = find_keyword(desk.finder.atlas, typed)
    except Refusal as refusal:
        if "from_box" not in request.POST:
            raise
        return desk.redraw("refused", refusal=refusal, typed=typed)
    if profiles.add_keywords(desk.profile, {keyword: profiles.START}):
        route = route if route in ROUTES else ROUTES[0]
        announce(request, "keyword_added", keyword=keyword.name, route=route)
    if "advisor" in request.POST:
        details = details_for(desk, request.POST["advisor"])
        return desk.redraw(*AFTER_A_CHANGE, "refused", "details", details=details)
    return desk.redraw(*AFTER_A_CHANGE, "refused")


@require_POST
def weigh(request: HttpRequest) -> HttpResponse:
    desk, move = Desk(request).with_profile(), cleaned(WeightForm, request.POST)
    before = profiles.set_weight(desk.profile, move["keyword"], move["weight"])
    announce(request, "keyword_weighed", before=before, **move)
    return desk.redraw("recommended", "results")


@require_POST
def remove(request: HttpRequest) -> HttpResponse:
    desk, name = Desk(request).with_profile(), request.POST.get("keyword", "")
    if profiles.remove_keyword(desk.profile, name):
        announce(request, "keyword_removed", keyword=name)
    return desk.redraw(*AFTER_A_CHANGE)


@require_GET
def about(request: HttpRequest) -> HttpResponse:
    desk = Desk(request).with_profile()
    keyword = find_keyword(desk.finder.atlas, request.GET.get("keyword", ""))
    announce(request, "keyword_described", keyword=keyword.name)
    route = request.GET.get("route")
    return desk.redraw(
        "about",
        about=describe(desk.finder, keyword),
        is_new=keyword.name not in {each.name for each in profiles.weights_of(desk.profile)},
        route=route if route in ROUTES else ROUTES[0],
        advisor=request.GET.get("advisor", ""),
    )


@require_POST
def choose_directory(request: HttpRequest) -> HttpResponse:
    desk = Desk(request).with_full_site()
    profiles.choose_directory(desk.profile, cleaned(DirectoryChoice, request.POST)["directory"])
    return Desk(request).redraw("recommended", "results")


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    """Adds the keywords of a feed or an abstract."""
    desk, source = Desk(request).with_full_site(), cleaned(SourceForm, request.POST)
    if source["feed"]:
        weights = bridges.weights_from_feed(desk.finder.atlas, own_feed(request, source["feed"]))
    else:
        weights = bridges.weights_from_abstract(desk.finder.atlas, source["abstract"])
    profiles.add_keywords(desk.profile, weights)
    return desk.redraw(*AFTER_A_CHANGE)


@require_POST
def make_feed(request: HttpRequest) -> HttpResponse:
    desk = Desk(request).with_full_site()
    return redirect(bridges.feed_from(desk.finder, desk.profile))
