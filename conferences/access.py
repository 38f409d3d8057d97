"""Who may use a conference. A private one answers 404 to everyone else."""

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from accounts.access import account_holder
from accounts.models import User
from conferences.models import Attendee, Conference, Person, Talk


def open_to(user: User) -> QuerySet[Conference]:
    if user.is_staff and user.has_perm("conferences.change_conference"):
        return Conference.objects.all()
    invited = Attendee.objects.filter(user=user, invited__isnull=False).values("conference")
    return Conference.objects.filter(Q(is_public=True) | Q(pk__in=invited))


def attendee_of(request: HttpRequest, slug: str) -> Attendee:
    user = account_holder(request)
    return attend(get_object_or_404(open_to(user), slug=slug), user)


def attend(conference: Conference, user: User) -> Attendee:
    """The user's place at the conference. A new one is not listed, and so shows nowhere."""
    own = Attendee.objects.filter(conference=conference, user=user)
    try:
        attendee = own.select_related("person", "affiliation", "writes_as").get()
    except Attendee.DoesNotExist:
        try:
            with transaction.atomic():
                person = Person.objects.create(conference=conference)
                attendee = Attendee.objects.create(conference=conference, user=user, person=person)
        except IntegrityError:  # another request of theirs came first
            attendee = own.get()
    attendee.conference, attendee.user = conference, user
    return attendee


def talk_for(me: Attendee, talk_id: int) -> Talk:
    return get_object_or_404(Talk, conference=me.conference, pk=talk_id)


def person_for(me: Attendee, person_id: int) -> Person:
    return get_object_or_404(Person.objects.visible(), conference=me.conference, pk=person_id)
