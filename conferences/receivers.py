"""Keeps counts, copies and files true when rows go, wherever they are deleted from."""

import shutil
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import F
from django.db.models.signals import post_delete, pre_delete
from django.dispatch import receiver

from conferences.atlas import home_of
from conferences.models import Affiliation, Attendee, Claim, Conference, Person, Talk
from conferences.profiles import profile_changed
from papers.models import Paper
from papers.signals import Successors, papers_replaced


def _with_its_conference(origin: Any) -> bool:
    return isinstance(origin, Conference) or getattr(origin, "model", None) is Conference


@receiver(pre_delete, sender=Attendee)
def take_back_bookmarks(instance: Attendee, origin: Any, **_: Any) -> None:
    if not _with_its_conference(origin):
        marked = Talk.objects.filter(bookmarks__attendee=instance, bookmark_count__gt=0)
        marked.update(bookmark_count=F("bookmark_count") - 1)


@receiver(post_delete, sender=Attendee)
def forget_attendee(instance: Attendee, origin: Any, **_: Any) -> None:
    """An author stays as the programme has them; of anyone else nothing stays."""
    if not _with_its_conference(origin):
        profile_changed(instance)
        Person.objects.filter(pk=instance.person_id, is_author=False).delete()
        Affiliation.objects.filter(
            pk=instance.affiliation_id or 0, authors=None, attendees=None
        ).delete()


@receiver(post_delete, sender=Talk)
@receiver(post_delete, sender=Person)
@receiver(post_delete, sender=Affiliation)
def drop_copies(sender: type, instance: Talk | Person | Affiliation, origin: Any, **_: Any) -> None:
    if not _with_its_conference(origin):
        instance.conference.renew("atlas_token" if sender is Talk else "roster_token")


@receiver(post_delete, sender=Conference)
def remove_atlas(instance: Conference, **_: Any) -> None:
    transaction.on_commit(partial(shutil.rmtree, home_of(instance), ignore_errors=True))


@receiver(post_delete, sender=Claim)
def unclaim(instance: Claim, origin: Any, **_: Any) -> None:
    if isinstance(origin, Paper | Claim) or getattr(origin, "model", None) in (Paper, Claim):
        profile_changed(instance.attendee)


@receiver(papers_replaced)
def move_claims(successors: Successors, **_: Any) -> None:
    for each in Claim.objects.filter(paper__in=successors):
        new = successors[each.paper_id]
        Claim.objects.get_or_create(
            attendee_id=each.attendee_id, paper=new, defaults={"is_mine": each.is_mine}
        )
