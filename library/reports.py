"""An import in numbers, and its entries by what became of them."""

from django.conf import settings
from django.db.models import Count, Q, QuerySet

from library.models import Entry, Import

SHELVES = {
    "read": Q(),
    **{status: Q(status=status) for status in Entry.Status.values},
    **{state: Q(lookup=state, paper__isnull=False) for state in Entry.Lookup.values},
}


def counts(source: Import) -> dict[str, int]:
    # An aggregate cannot have the name of a field, as "read" does.
    counted = {f"{shelf}_count": Count("pk", filter=which) for shelf, which in SHELVES.items()}
    return dict(zip(SHELVES, source.entries.aggregate(**counted).values(), strict=True))


def entries_on(source: Import, shelf: str) -> QuerySet[Entry]:
    return source.entries.filter(SHELVES.get(shelf, Q())).select_related("paper")


def paper_ids(source: Import) -> list[int]:
    """Each paper once, in the order of the records."""
    return list(dict.fromkeys(filter(None, source.entries.values_list("paper", flat=True))))


def lookup_delay(source: Import) -> str:
    """Why look-ups are not getting on, or "" if they are."""
    if settings.OFFLINE:
        return "This site is offline, so it looks nothing up."
    held_up = source.entries.filter(SHELVES["waiting"]).exclude(lookup_problem="").first()
    return f"{held_up.lookup_problem} It will be tried again." if held_up else ""
