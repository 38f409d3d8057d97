"""An attendee list becomes invitations, each a link that works once."""

from collections import Counter
from collections.abc import Sequence

from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils import timezone

from accounts.models import User
from common.addresses import new_secret
from common.errors import Refusal
from common.mail import REFUSALS, connected
from common.spreadsheets import write_csv
from conferences.models import Attendee, Conference, Person
from conferences.models.attending import INVITATION_LIFETIME
from conferences.placing import affiliations
from conferences.profiles import profile_changed
from conferences.reading.attendee_lists import Invitee
from conferences.ties import move_followers
from papers.text import as_subject
from ranking.tuners.coauthors import person_key

SPENT = "This invitation has been used or has expired. Sign in, or ask the organisers for another."


@transaction.atomic
def invite(conference: Conference, invitees: Sequence[Invitee]) -> int:
    """How many are new. Unused invitations are corrected and renewed; nobody is removed."""
    Conference.objects.select_for_update().get(pk=conference.pk)
    rows = {each.email or person_key(each.name): each for each in invitees}
    invited = conference.attendees.filter(invited__isnull=False).select_related("person")
    by_address = {each.email or person_key(each.person.name): each for each in invited}
    bearers = Counter(person_key(each.name) for each in rows.values())
    named = {each.key: each for each in conference.people.exclude(key="")}
    taken = {each.person_id: each for each in invited}
    places = affiliations(conference, ((each.affiliation, each.town) for each in rows.values()))
    now, waiting, new = timezone.now(), [], []
    for address, row in rows.items():
        # Of namesakes on the list, none can be told to be the author.
        key = person_key(row.name) if bearers[person_key(row.name)] == 1 else ""
        person = named.get(key)
        bearer = taken.get(person.pk) if person else None
        attendee = by_address.get(address)
        if (
            bearer
            and not attendee
            and (bearer.email not in rows and not (bearer.user_id and bearer.email))
        ):
            attendee = bearer  # their address has been corrected
        if attendee and attendee.user_id:
            continue
        code = attendee.code if attendee and attendee.email == row.email else new_secret()
        if attendee and person_key(attendee.person.name) != person_key(row.name):
            attendee.delete()  # a corrected name may be an author's, so it is invited afresh
            attendee = None
        if attendee:
            waiting.append(attendee)
        else:
            if bearer or not person:
                person = Person(conference=conference, name=row.name, key="" if bearer else key)
            new.append(attendee := Attendee(conference=conference, person=person))
        attendee.code = code
        attendee.email, attendee.position, attendee.invited = row.email, row.position, now
        attendee.affiliation = places.get((row.affiliation, row.town))
    Person.objects.bulk_create([each.person for each in new if not each.person.pk])
    Attendee.objects.bulk_create(new)
    Attendee.objects.bulk_update(
        waiting, ["code", "email", "position", "invited", "affiliation"], 200
    )
    return len(new)


def usable(attendees: QuerySet[Attendee]) -> QuerySet[Attendee]:
    unused = attendees.filter(user=None, invited__gt=timezone.now() - INVITATION_LIFETIME)
    return unused.select_related("person", "conference").order_by("id")


def invitation_with(code: str) -> Attendee:
    if invitation := usable(Attendee.objects.filter(code=code)).first():
        return invitation
    raise Refusal(SPENT)


@transaction.atomic
def accept(invitation: Attendee, user: User) -> None:
    """A reader who was there already keeps all that they have, and takes the invited name."""
    spent = usable(Attendee.objects.filter(pk=invitation.pk))
    own = Attendee.objects.filter(conference=invitation.conference, user=user).first()
    if own and own.invited:
        raise Refusal("You have joined this conference already, so this invitation is not used.")
    if not spent.update(invited=timezone.now(), user=None if own else user):
        raise Refusal(SPENT)
    if own:
        former, own.person = own.person, invitation.person
        own.email, own.invited, own.writes_as = invitation.email, timezone.now(), None
        own.position = own.position or invitation.position
        own.affiliation = own.affiliation or invitation.affiliation
        own.listed = False  # they chose that under another name
        Attendee.objects.filter(pk=invitation.pk).update(person=_placeholder(invitation))
        own.save()
        Attendee.objects.filter(pk=invitation.pk).delete()
        move_followers(former, own.person)
        former.delete()
        profile_changed(own)


def _placeholder(invitation: Attendee) -> Person:
    """An attendee's person goes when the attendee does, so the spent invitation gets another."""
    return Person.objects.create(conference=invitation.conference)


def links_table(attendees: QuerySet[Attendee]) -> str:
    rows = [(each.person.name, each.email, each.link) for each in usable(attendees)]
    return write_csv(["name", "email", "link"], rows)


def send_invitations(attendees: QuerySet[Attendee]) -> tuple[int, list[str]]:
    """How many were sent, and the addresses that the mail server refused."""
    invited, refused = list(usable(attendees).exclude(email="")), []
    for each in invited:
        message = EmailMessage(
            subject=as_subject(f"Your programme for {each.conference.name}"),
            body=render_to_string("conferences/invitation.txt", {"invitation": each}),
            to=[each.email],
        )
        with connected() as mailer:
            try:
                mailer.send_messages([message])
            except REFUSALS:
                refused.append(each.email)
    return len(invited) - len(refused), refused
