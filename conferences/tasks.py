from datetime import timedelta

from django.tasks import task

from common.schedule import every
from conferences import atlas, invitations, placing
from conferences.models import Attendee, Conference
from harvests.sources.offline import unless_offline


@every(timedelta(hours=1))
@task()
def update_conferences() -> str:
    """Takes in new papers of the corpus, and attendees' publications."""
    stale = [each for each in Conference.objects.all() if atlas.is_stale(each)]
    for conference in stale:
        atlas.rebuild(conference)
    return f"Conferences brought up to date: {len(stale)}."


@every(timedelta(days=1))
@task()
@unless_offline
def place_affiliations() -> str:
    return f"Affiliations placed by OpenAlex: {placing.ask_openalex()}."


@task()
def send_invitations(conference_id: int) -> str:
    sent, refused = invitations.send_invitations(Attendee.objects.filter(conference=conference_id))
    rest = f" The mail server refused {len(refused)}: {', '.join(refused)}." if refused else ""
    return f"Invitations sent: {sent}.{rest}"
