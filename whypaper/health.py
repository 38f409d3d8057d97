"""For a proxy or a monitor: can this node reach its database?"""

from http import HTTPStatus

from django.contrib.auth.decorators import login_not_required
from django.db import Error as DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from whypaper.models import ScheduledJob


@login_not_required
@require_safe
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    try:
        ScheduledJob.objects.exists()
    except DatabaseError:
        return JsonResponse({"status": "no database"}, status=HTTPStatus.SERVICE_UNAVAILABLE)
    return JsonResponse({"status": "ok"})
