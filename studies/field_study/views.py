from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from common.errors import Refusal
from conferences.access import attendee_of
from studies.field_study.models import FieldStudy


@require_POST
def consent(request: HttpRequest, slug: str) -> HttpResponse:
    """A no after a yes is a withdrawal, which erases the log, also once the study has closed."""
    me, given = attendee_of(request, slug), request.POST.get("consent") == "yes"
    study = get_object_or_404(FieldStudy, conference=me.conference)
    if given and not study.is_open:
        raise Refusal("This study has closed.")
    with transaction.atomic():
        answer, _ = study.consents.update_or_create(user=me.user, defaults={"given": given})
        if not given:
            answer.events.all().delete()
    return redirect(me.conference)
