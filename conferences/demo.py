"""A made-up conference, whose talks are the latest of the sample's papers."""

import random
from datetime import datetime, timedelta

from django.db import transaction

from accounts.models import User
from conferences import profiles, ties
from conferences.access import attend
from conferences.atlas import atlas_of
from conferences.invitations import invite
from conferences.models import Attendee, Conference
from conferences.organising import organise
from conferences.reading.attendee_lists import Invitee
from conferences.reading.authors import Author
from conferences.reading.programmes import Slot
from conferences.reading.times import When
from papers.samples import TOPICS, sample_records

SLUG = "sample"
TALKS_A_SESSION = 5
OPENING = datetime(2027, 6, 7, 9, 30)
TALK_LENGTH = timedelta(minutes=20)
ROOMS = ("Great Hall", "Library", "Garden Room")
POSITIONS = ("Doctoral student", "Postdoctoral researcher", "Lecturer", "Professor", "Engineer")
TOWNS = (
    "Leeds, United Kingdom", "Lyon, France", "Kyoto, Japan", "Pittsburgh, United States",
    "Nairobi, Kenya", "Recife, Brazil", "Melbourne, Australia", "Pune, India", "Tartu, Estonia",
)  # fmt: skip


@transaction.atomic
def populate(reader: User) -> None:
    draw = random.Random(0)
    Conference.objects.filter(slug=SLUG, is_sample=True).delete()
    conference = Conference(
        slug=SLUG,
        name="Sample Conference 2027",
        is_public=True,
        is_sample=True,
        time_zone="Europe/London",
    )
    organise(conference, _programme(draw))
    authors = list(conference.people.order_by("id"))
    invite(
        conference, [Invitee(each.name, position=draw.choice(POSITIONS)) for each in authors[1::2]]
    )
    conference.attendees.update(listed=True)  # made-up people, who have no accounts
    me = attend(conference, reader)
    profiles.write_as(me, authors[0])
    profiles.update_profile(me, name="Demo Reader", listed=True)
    others = list(conference.attendees.exclude(pk=me.pk).order_by("id"))
    for attendee in [me, *others]:
        _take_part(attendee, others, draw)
    ties.set_follow(me, authors[len(authors) // 2], True)
    atlas_of(conference)


def _programme(draw: random.Random) -> list[Slot]:
    records, slots = sample_records(), []
    homes: dict[str, str] = {}
    for session, (topic, positions) in enumerate(TOPICS.items()):
        period, room = divmod(session, len(ROOMS))
        opens = OPENING + timedelta(days=period // 2, hours=4 * (period % 2))
        latest = sorted((records[n] for n in positions), key=lambda record: str(record.published))
        for turn, record in enumerate(latest[-TALKS_A_SESSION:]):
            for name in record.authors:
                homes.setdefault(name, f"Sample Institute, {draw.choice(TOWNS)}")
            start = opens + turn * TALK_LENGTH
            when = When(start=start, end=start + TALK_LENGTH)
            authors = [Author(name, homes[name]) for name in record.authors]
            slots.append(
                Slot(record, authors, [], "", topic[0].upper() + topic[1:], ROOMS[room], when, "")
            )
    return slots


def _take_part(attendee: Attendee, others: list[Attendee], draw: random.Random) -> None:
    """Bookmarks two talks in their own session and three anywhere, and connects with two people."""
    talks = list(attendee.conference.talks.all())
    own = attendee.conference.talks.filter(authorships__person=attendee.author)[0]
    near = [talk for talk in talks if talk.session == own.session and talk != own]
    for talk in draw.sample(near, 2) + draw.sample(talks, 3):
        ties.set_bookmark(attendee, talk, True)
    for other in draw.sample([each for each in others if each != attendee], 2):
        ties.set_connection(attendee, other.person, True)
        ties.set_connection(other, attendee.person, True)
