"""The two ranked lists."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers
from django.views.decorators.http import require_POST

from common.api import checked
from common.paging import Pager
from conferences.access import attendee_of
from conferences.models import Attendee
from conferences.tuning import queries
from conferences.tuning.base import Tuner
from conferences.tuning.people import PeopleTuner
from conferences.tuning.talks import TalkTuner
from conferences.views import rows
from conferences.views.frame import page, part, tell

HEADINGS = {
    "name": "Name",
    "affiliation": "Affiliation",
    "position": "Position",
    "country": "Country",
    "kilometres": "Distance",
    "connection": "Connection",
    "score": "Score",
}
QUERIES = {TalkTuner.KIND: queries.TalkQuery, PeopleTuner.KIND: queries.PeopleQuery}


def asked_of(request: HttpRequest, me: Attendee, kind: str) -> dict[str, Any]:
    """The address's values, and otherwise those that the reader last chose."""
    return queries.remembered(me, kind) | checked(QUERIES[kind], request.GET)


def talks(request: HttpRequest, slug: str) -> HttpResponse:
    me, pager = attendee_of(request, slug), Pager.asked_by(request)
    asked = asked_of(request, me, TalkTuner.KIND)
    tuner = queries.talk_tuner(me, asked)
    pager.count, ranked = tuner.page(pager.rows, asked["q"], asked["show"])
    own = tuner.oeuvre.talks()
    shown = [
        rows.talk_row(talk, me.conference, tuner.bookmarked)
        | rows.scored(tuner, parts)
        | {"is_own": talk in own}
        for talk, _, parts in ranked
    ]
    return _list(request, tuner, "talks", rows=shown, pager=pager, asked=asked)


def people(request: HttpRequest, slug: str) -> HttpResponse:
    me, pager = attendee_of(request, slug), Pager.asked_by(request)
    asked = asked_of(request, me, PeopleTuner.KIND)
    tuner, sort = queries.people_tuner(me, asked), asked["sort"]
    pager.count, ranked = tuner.page(pager.rows, asked["q"], asked["role"], sort)
    shown = [
        {
            **each._asdict(),
            **rows.scored(tuner, each.parts),
            "id": str(each.entry.id),
            "distance": "" if each.kilometres is None else f"{each.kilometres:,.0f} km",
        }
        for each in ranked
    ]
    has_positions = tuner.roster.has_positions
    headings = [
        {"label": label, "sort": f"-{name}" if sort == name else name, "state": _sorted(name, sort)}
        for name, label in HEADINGS.items()
        if name != "position" or has_positions
    ]
    context = {"headings": headings, "has_positions": has_positions, "asked": asked}
    return _list(request, tuner, "people", rows=shown, pager=pager, **context)


def _sorted(column: str, sort: str) -> str:
    if sort.removeprefix("-") != column:
        return ""
    return "descending" if (column == "score") != sort.startswith("-") else "ascending"


def _list(request: HttpRequest, tuner: Tuner, tab: str, **context: Any) -> HttpResponse:
    context |= {"tuner": tuner, "sliders": rows.sliders(tuner)}
    if "HX-Request" in request.headers:
        response = part(request, tuner.me, f"parts/{tab}", reranked=True, **context)
    else:
        tell(request, tuner.me, tuner.KIND, "view", context["asked"].get("sort", "score"))
        response = page(request, tuner.me, tab, tab, **context)
    patch_vary_headers(response, ["HX-Request"])
    return response


@require_POST
def tune(request: HttpRequest, slug: str, kind: str) -> HttpResponse:
    """Where a control was let go. The list has already followed it on its way there."""
    me = attendee_of(request, slug)
    if kind not in QUERIES:
        raise Http404
    query = QUERIES[kind]
    asked = checked(query, request.POST)
    queries.remember(me, query.tuner, asked)
    for name in query.tuner.SOURCES.keys() & asked.keys():
        tell(request, me, kind, "slider", name, asked[name])
    return HttpResponse(status=204)
