"""A reader's bookmarks in order of time, with their clashes, and as iCalendar."""

from collections.abc import Sequence
from datetime import UTC
from operator import attrgetter
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpResponse
from django.utils import timezone

from common.addresses import site_address
from common.downloads import download
from common.errors import Refusal
from conferences.models import Attendee, Conference, Talk


class Appointment(NamedTuple):
    talk: Talk
    clashes: list[Talk]


def schedule_of(me: Attendee) -> list[Appointment]:
    def when(talk: Talk) -> tuple[object, ...]:
        day = talk.date_at(me.conference)
        return talk.withdrawn, not day, day or 0, talk.start.timestamp() if talk.start else 0

    talks = sorted(Talk.objects.filter(bookmarks__attendee=me), key=when)
    appointments = [Appointment(talk, []) for talk in talks]
    timed = [each for each in appointments if each.talk.start and not each.talk.withdrawn]
    for place, first in enumerate(timed):
        for second in timed[place + 1 :]:
            if not _overlap(first.talk, second.talk):
                break
            if not _share_a_slot(first.talk, second.talk):
                first.clashes.append(second.talk)
                second.clashes.append(first.talk)
    return appointments


def clashes_of(me: Attendee, talk: Talk) -> list[Talk]:
    """The bookmarks that it clashes with, or would if it were bookmarked."""
    if talk.withdrawn or not talk.start:
        return []
    timed = Talk.objects.filter(bookmarks__attendee=me, withdrawn=False, start__isnull=False)
    return [
        other
        for other in timed.exclude(pk=talk.pk).order_by("start", "number")
        if _overlap(*sorted([talk, other], key=attrgetter("start")))
        and not _share_a_slot(talk, other)
    ]


def _overlap(earlier: Talk, later: Talk) -> bool:
    assert earlier.start and later.start
    return later.start < (earlier.end or earlier.start) or later.start == earlier.start


def _share_a_slot(one: Talk, other: Talk) -> bool:
    """Programmes often give all the talks of a session the session's times."""
    return one.room == other.room and bool(
        one.room or (one.session and one.session == other.session)
    )


def day_label(talk: Talk, conference: Conference) -> str:
    if day := talk.date_at(conference):
        return f"{day:%a} {day.day} {day:%b %Y}"
    return f"Day {talk.day}" if talk.day.isdecimal() else talk.day


def time_label(talk: Talk, conference: Conference) -> str:
    moments = filter(None, [talk.start, talk.end])
    return "–".join(f"{moment.astimezone(conference.zone):%H:%M}" for moment in moments)


def calendar_download(me: Attendee) -> HttpResponse:
    talks = [each.talk for each in schedule_of(me) if each.talk.date_at(me.conference)]
    if not talks:
        raise Refusal(
            "None of your bookmarks has a date in the programme, so there is no calendar."
        )
    content = _calendar(me.conference, talks)
    return download(content, f"{me.conference.slug}.ics", "text/calendar; charset=utf-8")


def _calendar(conference: Conference, talks: Sequence[Talk]) -> bytes:
    """Times are in UTC, which every calendar reads alike. A talk with no time takes its day."""
    import icalendar  # slow to import

    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Whypaper//Conferences//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", conference.name)
    calendar.add("x-wr-timezone", conference.zone.key)
    for talk in talks:
        event = icalendar.Event()
        link = site_address("conferences:talk", conference.slug, talk.pk)
        about = [", ".join(talk.author_names), talk.venue, talk.abstract]
        values = {
            "uid": f"{conference.slug}-{talk.pk}@{urlsplit(settings.SITE_URL).hostname}",
            "dtstamp": timezone.now(),
            "dtstart": talk.start.astimezone(UTC) if talk.start else talk.date_at(conference),
            "dtend": talk.end and talk.end != talk.start and talk.end.astimezone(UTC),
            "summary": talk.title,
            "location": talk.room,
            "description": "\n\n".join(filter(None, about)),
            "url": link,
            "status": "CANCELLED" if talk.withdrawn else "CONFIRMED",
        }
        for name, value in values.items():
            if value:
                event.add(name, value)
        calendar.add_component(event)
    return calendar.to_ical()
