"""Reading a harvest's source page by page, with the place to resume from after each."""

from collections.abc import Iterator
from datetime import date, timedelta

from harvests.models import Harvest
from harvests.sources import arxiv, openalex
from harvests.sources.arxiv_fields import find_field
from harvests.sources.http import ServiceError
from harvests.sources.pages import LostToken, Page

# OpenAlex lists works by publication date and learns of many late, so each listing overlaps the
# last. Once a month it goes back over a year, for the latest and for those dated 1 January.
DAILY_OVERLAP = timedelta(days=30)
MONTHLY_OVERLAP = timedelta(days=400)


def pages(harvest: Harvest) -> Iterator[Page]:
    """Each page comes with `harvest` moved past it. Save that only once the page is stored."""
    tokens: set[str] = set()
    restarts: set[date] = set()
    began = date.max
    while True:
        try:
            page = _next_page(harvest)
        except LostToken:
            if harvest.resume_from in restarts:
                raise ServiceError.passing("The source keeps losing its place.") from None
            restarts.add(harvest.resume_from)
            harvest.token, tokens = "", set()
            continue
        if page.token in tokens:
            raise ServiceError.passing("The source keeps sending the same page.")
        tokens.add(page.token)
        began = min(began, page.listed)
        harvest.token = page.token
        if page.token:
            harvest.resume_from = page.reached or harvest.resume_from
        else:
            harvest.resume_from, harvest.caught_up = _next_start(harvest, began), began
        yield page
        if not page.token:
            return


def _next_page(harvest: Harvest) -> Page:
    if harvest.kind == Harvest.Kind.ARXIV:
        oai_set = find_field(harvest.query).oai_set
        return arxiv.list_records(oai_set, harvest.resume_from, harvest.token)
    return openalex.list_works(harvest.kind, harvest.query, harvest.resume_from, harvest.token)


def _next_start(harvest: Harvest, began: date) -> date:
    if harvest.kind == Harvest.Kind.ARXIV:
        return began  # by arXiv's clock; that day is read again, since it had not ended
    if harvest.kind == Harvest.Kind.AUTHOR:
        return harvest.since  # old works are often assigned to their author late
    new_month = harvest.caught_up and harvest.caught_up.replace(day=1) < began.replace(day=1)
    return max(harvest.since, began - (MONTHLY_OVERLAP if new_month else DAILY_OVERLAP))
