"""An advisor's details and photo, and the shortlist."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_GET, require_POST

from advisors import shortlists
from advisors.details import Details, details_of
from advisors.forms import LinkForm
from advisors.models import Member, Pick
from advisors.naming import by_researcher, researcher_named
from advisors.profiles import weights_of
from advisors.views.desk import Desk
from common.forms import cleaned
from common.signals import announce


def details_for(desk: Desk, handle: str) -> Details:
    person = researcher_named(desk.graph, handle)
    return details_of(desk.finder, weights_of(desk.profile), person, desk.picks)


@require_GET
def details(request: HttpRequest) -> HttpResponse:
    desk = Desk(request)
    found = details_for(desk, request.GET.get("advisor", ""))
    announce(request, "advisor_opened", advisor=found.card.handle)
    return desk.redraw("details", details=found)


@require_POST
def followed(request: HttpRequest) -> HttpResponse:
    """The page reports a click on a link that leads away from the site."""
    announce(request, "advisor_link_followed", **cleaned(LinkForm, request.POST))
    return HttpResponse(status=204)


@require_GET
@cache_control(private=True, max_age=3600)
def photo(request: HttpRequest, member_id: int) -> HttpResponse:
    member = get_object_or_404(Member.objects.exclude(photo=b""), pk=member_id)
    return HttpResponse(bytes(member.photo), content_type="image/jpeg")


@require_POST
def pick(request: HttpRequest) -> HttpResponse:
    desk, handle = Desk(request), request.POST.get("advisor", "")
    person = researcher_named(desk.graph, handle)
    is_new = person not in by_researcher(desk.graph, desk.profile.picks.all())
    added = shortlists.add_pick(desk.graph, desk.profile, person, desk.setup.most_picks)
    if is_new:
        announce(request, "advisor_picked", advisor=handle, pick=added.pk)
    if "open" in request.POST:
        return desk.redraw("shortlist", "results", "details", details=details_for(desk, handle))
    return desk.redraw("shortlist", "results")


@require_POST
def write_note(request: HttpRequest, pick_id: int) -> HttpResponse:
    found = get_object_or_404(Pick, profile__owner=request.user, pk=pick_id)
    shortlists.write_note(found, request.POST.get("note", ""))
    return HttpResponse(status=204)


@require_POST
def unpick(request: HttpRequest, pick_id: int) -> HttpResponse:
    desk = Desk(request)
    if desk.profile.picks.filter(pk=pick_id).delete()[0]:
        announce(request, "advisor_unpicked", pick=pick_id)
    return desk.redraw("shortlist", "results")


@require_GET
def download(request: HttpRequest) -> HttpResponse:
    desk = Desk(request).with_full_site()
    return shortlists.download(desk.finder, desk.profile)
