"""The ways into a study. Nothing is stored until the consent is given."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods

from common.errors import Refusal
from common.presentation import Presentation
from studies import cookies, enrolment
from studies.models import Participant, PersonalLink, Study

# Set in the request's environment by a rehearsal. No client can send a key of this shape.
SIMULATED = "whypaper.simulated"
BARE = {"presentation": Presentation(full_site=False)}


def notice(request: HttpRequest, title: str, text: str, status: int = 200) -> HttpResponse:
    context = {"title": title, "text": text, **BARE}
    return render(request, "studies/notice.html", context, status=status)


@login_not_required
@never_cache
@require_http_methods(["GET", "POST"])
def join(request: HttpRequest, code: str) -> HttpResponse:
    study = get_object_or_404(Study, link_code=code)
    panel_id = request.GET.get(study.panel_parameter, "").strip() if study.panel_parameter else ""
    if key := cookies.remembered_key(request, study):
        known = study.participants.filter(key=key).first()
        if known and panel_id.casefold() in ("", known.panel_id.casefold()):
            return cookies.enter(known)
        return notice(request, "Thank you", "This browser has been used for this study.", 403)
    return _consent(request, study, panel_id)


@login_not_required
@never_cache
@require_http_methods(["GET", "POST"])
def invited(request: HttpRequest, code: str) -> HttpResponse:
    link = get_object_or_404(PersonalLink, code=code)
    if link.participant:
        return cookies.enter(link.participant)
    return _consent(request, link.study, link=link)


def _consent(
    request: HttpRequest, study: Study, panel_id: str = "", link: PersonalLink | None = None
) -> HttpResponse:
    kind = Participant.Kind.SIMULATED if request.META.get(SIMULATED) else Participant.Kind.REAL
    try:
        if request.POST.get("consent") == "yes":
            return cookies.enter(enrolment.enrol(study, panel_id, link, kind))
        enrolment.check_admission(study, panel_id, link, kind)
    except Refusal as refusal:
        return notice(request, "You cannot join", str(refusal), 403)
    if request.POST.get("consent") == "no":
        return notice(request, "Thank you", "You have not joined, and nothing has been recorded.")
    context = {"consent": study.design.consent.settings, **BARE}
    return render(request, "studies/consent.html", context)


@login_not_required
@never_cache
@require_GET
def resume(request: HttpRequest, key: str) -> HttpResponse:
    return cookies.enter(get_object_or_404(Participant, key=key, withdrawn=False))


@login_not_required
@require_GET
def demo(request: HttpRequest) -> HttpResponse:
    if not settings.DEMO:
        raise Http404
    studies = Study.objects.filter(state=Study.State.OPEN, owner__is_active=False)
    return render(request, "studies/demo.html", {"studies": studies})
