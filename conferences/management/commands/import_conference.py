from argparse import ArgumentParser, BooleanOptionalAction
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import ValidationError

from common.commands import DataCommand
from common.errors import Refusal
from conferences.atlas import atlas_of
from conferences.invitations import links_table
from conferences.models import Conference
from conferences.organising import organise
from conferences.reading.attendee_lists import read_attendee_list
from conferences.reading.programmes import read_programme
from papers.records import Skipped


class Command(DataCommand):
    help = "Imports a conference's programme, or a corrected one, from CSV or xlsx."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", type=Path, nargs="?", help="the programme; an existing one may be left out")
        add("--slug", required=True, help="its address is /conferences/SLUG/")
        add("--name", help="the slug by default")
        add("--public", dest="is_public", action=BooleanOptionalAction, help="open to every reader")
        add("--time-zone", help="such as Europe/London")
        add("--first-day", type=date.fromisoformat, help="the date of day 1, such as 2024-11-11")
        add("--attendees", type=Path, metavar="FILE", help="a list of people to invite")
        add("--links", type=Path, metavar="FILE", help="write the unused invitations here, as CSV")

    def handle(self, *args: Any, file: Path | None, slug: str, **options: Any) -> str:
        conference = Conference.objects.filter(slug=slug).first() or Conference(
            slug=slug, name=slug
        )
        if not (file or conference.pk):
            raise Refusal(f"There is no conference “{slug}” yet, so give its programme's file.")
        for field in ("name", "is_public", "time_zone", "first_day"):
            if options[field] is not None:
                setattr(conference, field, options[field])
        try:
            conference.full_clean()
        except ValidationError as error:
            field, complaints = next(iter(error.message_dict.items()))
            raise Refusal(f"--{field.replace('_', '-')}: {complaints[0]}") from None
        slots = self._read(file, read_programme)
        invitees = self._read(options["attendees"], read_attendee_list)
        news = [
            f"{text} {remedy} at {settings.SITE_URL}{page}" if remedy else text
            for text, remedy, page in organise(conference, slots, invitees)
        ]
        atlas_of(conference)  # built now, so that no reader waits for it
        if links := options["links"]:
            try:
                links.touch(0o600)
                links.write_text(links_table(conference.attendees.all()), "utf-8", newline="")
            except OSError as error:
                raise Refusal(f"Imported, but cannot write {links}: {error.strerror}.") from None
        elif options["attendees"]:
            news.append("Their links are in admin; --links FILE writes them to a file.")
        audience = "any signed-in reader" if conference.is_public else "invited attendees"
        address = settings.SITE_URL + conference.get_absolute_url()
        return "\n".join([*news, f"{conference.name} is open to {audience} at {address}"])

    def _read[T](
        self, path: Path | None, read: Callable[[IO[bytes]], tuple[list[T], list[Skipped]]]
    ) -> list[T]:
        if not path:
            return []
        try:
            with path.open("rb") as file:
                found, skipped = read(file)
        except OSError as error:
            raise Refusal(f"Cannot read {path}: {error.strerror}.") from None
        except Refusal as refusal:
            raise Refusal(f"{path.name}: {refusal}") from None
        for each in skipped:
            self.stderr.write(f"Skipped {each.position} of {path.name}. {each.reason}")
        return found
