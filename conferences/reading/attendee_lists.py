"""An attendee list: one row a person."""

from typing import IO, NamedTuple

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from common.errors import Refusal
from conferences.reading import given, table
from conferences.reading.authors import tidy
from papers.formats.names import full_name, person
from papers.records import Skipped

COLUMNS = {
    "name": ("full name", "name", "attendee", "attendee name", "participant"),
    "given name": ("first name", "given name", "given names", "forename"),
    "family name": ("last name", "family name", "surname"),
    "email": ("email", "email address", "mail"),
    "affiliation": ("affiliation", "institution", "organisation", "organization", "company"),
    "position": ("position", "job title", "role"),
    "town": ("city", "town"),
    "country": ("country",),
}
LONGEST_ADDRESS = 254


class Invitee(NamedTuple):
    name: str
    email: str = ""
    affiliation: str = ""
    position: str = ""
    town: str = ""  # with its country


def read_attendee_list(file: IO[bytes]) -> tuple[list[Invitee], list[Skipped]]:
    rows, skipped = table(file, COLUMNS, ["name", "family name"])
    invitees = []
    first_with: dict[str, str] = {}
    for row in rows:
        cells = {name: tidy(cell) for name, cell in row.cells.items()}
        email = given(row.cells["email"]).lower().removeprefix("mailto:").strip("<> ")
        if not (name := _name(cells)):
            skipped.append(Skipped(row.position, "It has no name."))
        elif email and not _is_address(email):
            skipped.append(Skipped(row.position, f"“{email[:80]}” is not an e-mail address."))
        elif email and first_with.setdefault(email, row.position) != row.position:
            reason = f"{name} has the e-mail address of {first_with[email]}."
            skipped.append(Skipped(row.position, reason))
        else:
            town = ", ".join(filter(None, [cells["town"], cells["country"]]))
            invitees.append(Invitee(name, email, cells["affiliation"], cells["position"], town))
    if not invitees:
        cause = f" {skipped[0].position.capitalize()}: {skipped[0].reason}" if skipped else ""
        raise Refusal(f"The attendee list has no people.{cause}")
    return invitees, skipped


def _name(cells: dict[str, str]) -> str:
    """Beside one half of a name, a column called "name" holds the other half, or all of it."""
    whole, first, last = person(cells["name"]), cells["given name"], cells["family name"]
    if first and last:
        return full_name(last, first)
    if whole and (first or last) in whole:
        return whole
    return full_name(last or whole, first or (whole if last else ""))


def _is_address(email: str) -> bool:
    try:
        validate_email(email)
    except ValidationError:
        return False
    return len(email) <= LONGEST_ADDRESS
