"""Can this node answer readers, and is all well? A load balancer asks one, a monitor the other."""

from datetime import timedelta
from http import HTTPStatus

from django.contrib.auth.decorators import login_not_required
from django.db import Error as DatabaseError
from django.db.models import Max
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from common.outages import NO_DATABASE
from papers.status import index_problem
from whypaper.models import ScheduledJob

IDLE_WORKERS = timedelta(hours=1)  # a worker enqueues something every half hour


@login_not_required
@require_safe
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """Nodes share the index, so failing for its loss would leave none to tell readers of it."""
    try:
        problem = _worker_problem() or index_problem()
    except DatabaseError:
        return _answer(HTTPStatus.SERVICE_UNAVAILABLE, status="down", detail=NO_DATABASE)
    if not problem:
        return _answer(HTTPStatus.OK, status="ok")
    code = HTTPStatus.SERVICE_UNAVAILABLE if "strict" in request.GET else HTTPStatus.OK
    return _answer(code, status="degraded", detail=problem)


def _worker_problem() -> str:
    last = ScheduledJob.objects.aggregate(last=Max("enqueued_at"))["last"]
    is_idle = last and last < timezone.now() - IDLE_WORKERS
    return "No job worker has been at work for an hour." if is_idle else ""


def _answer(code: HTTPStatus, **body: str) -> JsonResponse:
    return JsonResponse(body, status=code)
