"""What the command and admin do with an organiser's files, once they have been read."""

from collections.abc import Sequence

from django.conf import settings
from django.db import transaction

from conferences.importing import keep_local_times, store_programme
from conferences.invitations import invite
from conferences.models import Conference
from conferences.profiles import update_profile
from conferences.reading.attendee_lists import Invitee
from conferences.reading.programmes import Slot
from conferences.tasks import place_affiliations


@transaction.atomic
def organise(
    conference: Conference, slots: Sequence[Slot] = (), invitees: Sequence[Invitee] = ()
) -> list[str]:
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
        news.append(str(store_programme(conference, slots)))
        homes = conference.affiliations.filter(authors__is_author=True).distinct()
        if count := homes.count():
            placed = homes.exclude(latitude=None).count()
            news.append(
                f"{placed:,} of {count:,} affiliations have a place; admin can correct them."
            )
        if not conference.time_zone and any(slot.when.start for slot in slots):
            news.append(f"No time zone was given, so times are shown in {conference.zone.key}.")
        if not settings.OFFLINE:
            place_affiliations.enqueue()
    if invitees:
        news.append(f"{len(invitees):,} attendees: {invite(conference, invitees):,} newly invited.")
    return news
