"""A participant is known by cookies of the study's own, so a signed-in session is never touched.

One cookie says that this browser is in a study now. Another, one for each study, outlasts a
pause: it resumes the work, and bars a second turn.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from studies.models import Participant, Study

YEAR = 365 * 24 * 3600


def active_name() -> str:
    return f"{settings.SESSION_COOKIE_NAME}-study"


def remembered_key(request: HttpRequest, study: Study) -> str:
    return request.COOKIES.get(_remembering_name(study), "")


def enter(participant: Participant) -> HttpResponse:
    response = redirect("studies:step", participant.position)
    remembered = [] if participant.is_preview else [_remembering_name(participant.study)]
    for name in [active_name(), *remembered]:
        response.set_cookie(
            name,
            participant.key,
            max_age=YEAR,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    return response


def leave(response: HttpResponse) -> HttpResponse:
    response.delete_cookie(active_name())
    return response


def _remembering_name(study: Study) -> str:
    return f"{active_name()}-{study.link_code[:8]}"
