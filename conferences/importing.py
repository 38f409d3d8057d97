"""A programme comes in, for the first time or corrected."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db import transaction

from conferences.authors import store_authors
from conferences.models import Conference, Talk
from conferences.reading.programmes import Slot
from conferences.recognising import recognise

IMPORTED_FIELDS = [
    field.name
    for field in Talk._meta.concrete_fields
    if field.name not in ("id", "conference", "bookmark_count")
]


class Report(NamedTuple):
    added: int
    kept: int
    withdrawn: int
    authors: int

    def __str__(self) -> str:
        return (
            f"{self.added + self.kept:,} talks by {self.authors:,} authors: {self.added:,} new, "
            f"{self.kept:,} kept with their bookmarks, {self.withdrawn:,} withdrawn."
        )


@transaction.atomic
def store_programme(conference: Conference, slots: Sequence[Slot]) -> Report:
    """Talks that it no longer has are marked as withdrawn; their bookmarks stay."""
    Conference.objects.select_for_update().get(pk=conference.pk)
    if not conference.time_zone:
        conference.time_zone = _stated_zone(slots)
        conference.save(update_fields=["time_zone"])
    old = list(conference.talks.all())
    talks = [_talk(conference, number, slot) for number, slot in enumerate(slots)]
    recognise(old, talks)
    kept, added = [t for t in talks if t.pk], [t for t in talks if not t.pk]
    missing = {talk.pk for talk in old if not talk.withdrawn} - {talk.pk for talk in kept}
    conference.talks.update(withdrawn=True)
    Talk.objects.bulk_create(
        kept, update_conflicts=True, unique_fields=["id"], update_fields=IMPORTED_FIELDS
    )
    Talk.objects.bulk_create(added)

    bylines = {talk.pk: slot.authors for talk, slot in zip(talks, slots, strict=True)}
    authors = store_authors(conference, bylines)
    conference.renew("atlas_token")
    return Report(len(added), len(kept), len(missing), authors)


def keep_local_times(conference: Conference, former: ZoneInfo) -> None:
    """After a change of time zone, a talk that was imported as "9:00" is still at 9:00."""
    talks = list(conference.talks.filter(is_local_time=True))
    for talk in talks:
        talk.start, talk.end = (
            moment and moment.astimezone(former).replace(tzinfo=conference.zone)
            for moment in (talk.start, talk.end)
        )
    Talk.objects.bulk_update(talks, ["start", "end"], 200)


def _stated_zone(slots: Sequence[Slot]) -> str:
    """The zone of times that all carry one offset, of whole hours. Its sign is the other way."""
    offsets = {slot.when.start.utcoffset() for slot in slots if slot.when.start}
    if len(offsets) != 1 or not (offset := offsets.pop()):
        return ""
    hours, rest = divmod(offset, timedelta(hours=1))
    return f"Etc/GMT{-hours:+}" if not rest and -12 <= hours <= 14 else ""


def _talk(conference: Conference, number: int, slot: Slot) -> Talk:
    def zoned(moment: datetime | None) -> datetime | None:
        return moment and moment.replace(tzinfo=moment.tzinfo or conference.zone)

    record, when = slot.record, slot.when
    return Talk(
        conference=conference,
        number=number,
        uid=slot.uid,
        title=record.title,
        abstract=record.abstract,
        keywords=slot.keywords,
        author_names=[author.name for author in slot.authors],
        session=slot.session,
        room=slot.room,
        day=when.day,
        held_on=when.held_on,
        start=zoned(when.start),
        end=zoned(when.end),
        is_local_time=bool(when.start and not when.start.tzinfo),
        doi=record.doi,
        url=record.url,
    )
