"""Reports follow a private record to its public version."""

from typing import Any

from django.dispatch import receiver

from library.models import Entry
from papers.signals import Successors, papers_replaced


@receiver(papers_replaced)
def move_entries(successors: Successors, **_: Any) -> None:
    entries = Entry.objects.filter(paper__in=successors)
    now_public = entries.filter(
        paper__in=[old for old, new in successors.items() if not new.owner_id]
    )
    now_public.exclude(lookup="").update(lookup=Entry.Lookup.FOUND, lookup_problem="")
    for old in set(entries.values_list("paper", flat=True)):
        Entry.objects.filter(paper=old).update(paper=successors[old])
