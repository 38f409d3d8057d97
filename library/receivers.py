"""Reports follow a private record to its public version."""

from typing import Any

from django.dispatch import receiver

from library.models import Entry
from papers.models import Paper
from papers.signals import paper_replaced


@receiver(paper_replaced)
def move_entries(old: Paper, new: Paper, **_: Any) -> None:
    entries = Entry.objects.filter(paper=old)
    if not new.owner_id:
        entries.exclude(lookup="").update(lookup=Entry.Lookup.FOUND, lookup_problem="")
    entries.update(paper=new)
