"""What the command and admin do with an organiser's files, once they have been read."""

from collections.abc import Sequence
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.urls import reverse

from conferences.importing import keep_local_times, store_programme
from conferences.invitations import invite
from conferences.models import Conference
from conferences.profiles import update_profile
from conferences.reading.attendee_lists import Invitee
from conferences.reading.programmes import Slot
from conferences.tasks import place_affiliations


class News(NamedTuple):
    """Something that happened. If it needs putting right: how, and on which page of admin."""

    text: str
    remedy: str = ""
    address: str = ""


@transaction.atomic
def organise(
    conference: Conference, slots: Sequence[Slot] = (), invitees: Sequence[Invitee] = ()
) -> list[News]:
    """Saves the conference with its programme and attendees, and says what happened."""
    former = Conference.objects.select_for_update().filter(pk=conference.pk or 0).first()
    if former:
        conference.atlas_token = former.atlas_token
        conference.roster_token = former.roster_token
    conference.save()
    if former and former.zone != conference.zone:
        keep_local_times(conference, former.zone)
    if former and former.is_public and not conference.is_public:
        # They can no longer come in to unlist themselves.
        for attendee in conference.attendees.filter(invited=None, listed=True):
            update_profile(attendee, listed=False)
    news = []
    if slots:
        news.append(News(str(store_programme(conference, slots))))
        news += _about_places(conference)
        if not conference.time_zone and any(slot.when.start for slot in slots):
            text = f"No time zone was given, so times are shown in {conference.zone.key}."
            page = reverse("admin:conferences_conference_change", args=[conference.pk])
            news.append(News(text, "Set the time zone", f"{page}#id_time_zone"))
        if not settings.OFFLINE:
            place_affiliations.enqueue()
    if invitees:
        invited = invite(conference, invitees)
        news.append(News(f"{len(invitees):,} attendees: {invited:,} newly invited."))
    return news


def _about_places(conference: Conference) -> list[News]:
    homes = conference.affiliations.filter(authors__is_author=True).distinct()
    if not (count := homes.count()):
        return []
    placed = homes.exclude(latitude=None).count()
    text = f"{placed:,} of {count:,} affiliations have a place."
    if placed == count:
        return [News(text)]
    page = reverse("admin:conferences_affiliation_changelist")
    unplaced = f"{page}?conference__id__exact={conference.pk}&latitude__isempty=1"
    return [News(text, "Place the others", unplaced)]
