"""Fills in private records that came with an id but no abstract. They stay private."""

from collections.abc import Collection

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from harvests.lookups import look_up
from harvests.sources.http import ServiceError
from library.models import Entry, Import
from library.private import store_records
from papers.models import Clock, Paper
from papers.records import Record

ROUND_SIZE = 200
# Each service is asked by itself, so that one being down holds up none of the other's records.
SERVICES = {"arxiv_id": "arxiv_ids", "doi": "dois"}


def look_up_waiting() -> int:
    """Settles all that it can, and tells how many entries that was."""
    if settings.OFFLINE:
        return 0
    waiting = Entry.objects.filter(lookup=Entry.Lookup.WAITING)
    waiting.filter(paper=None).update(lookup="")
    # Another import, or the corpus, may have supplied the text meanwhile.
    waiting.exclude(paper__abstract="").update(lookup=Entry.Lookup.FOUND, lookup_problem="")
    settled, fields = 0, set(SERVICES)
    while fields:
        for field in sorted(fields):
            count = _round(field)
            settled += count
            if not count:
                fields.remove(field)
    return settled


def _waiting(field: str) -> QuerySet[Entry]:
    entries = Entry.objects.filter(lookup=Entry.Lookup.WAITING, paper__isnull=False)
    by_doi = {"paper__arxiv_id": ""}
    return entries.filter(**by_doi) if field == "doi" else entries.exclude(**by_doi)


def _round(field: str) -> int:
    # The newest import goes first, so that a few pasted ids never wait behind a whole library.
    if not (newest := _waiting(field).select_related("source__owner").last()):
        return 0
    own = _waiting(field).filter(source=newest.source)
    asked = dict(own.values_list("pk", f"paper__{field}")[:ROUND_SIZE])
    try:
        records, error = look_up(**{SERVICES[field]: set(asked.values())}), None
    except ServiceError as failure:
        records, error = list(failure.records), failure
    with transaction.atomic():
        found = _fill_in(newest.source, field, records, asked)
        rest = own.filter(pk__in=asked)
        if error and error.retry_at:
            _waiting(field).update(lookup_problem=str(error))
            return found
        outcome = Entry.Lookup.FAILED if error else Entry.Lookup.UNKNOWN
        rest.update(lookup=outcome, lookup_problem=str(error or ""))
    return len(asked)


def _fill_in(source: Import, field: str, records: list[Record], entry_ids: Collection[int]) -> int:
    Clock.locked()  # a record that its reader removed during the look-up must not come back
    entries = Entry.objects.filter(pk__in=entry_ids)
    papers = Paper.objects.filter(pk__in=entries.values("paper"), owner=source.owner)
    wanted = set(papers.values_list(field, flat=True))
    records = [record for record in records if getattr(record, field) in wanted]
    answered = entries.filter(**{f"paper__{field}__in": [getattr(r, field) for r in records]})
    count = answered.update(lookup=Entry.Lookup.FOUND, lookup_problem="")
    store_records(source.owner, records)
    return count
