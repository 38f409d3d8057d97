"""An attendee list: one row a person."""

from typing import IO, NamedTuple

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from conferences.reading import nothing_usable
from conferences.reading.authors import tidy
from papers.formats.entries import given
from papers.formats.names import NAME_COLUMNS, name_in_row
from papers.formats.tables import read_table
from papers.records import Skipped

COLUMNS = {
    **NAME_COLUMNS,
    "name": (*NAME_COLUMNS["name"], "attendee", "attendee name", "participant"),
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
    rows, skipped = read_table(file, COLUMNS, ["name", "family name"])
    invitees = []
    first_with: dict[str, str] = {}
    for row in rows:
        cells = {name: tidy(cell) for name, cell in row.cells.items()}
        email = given(row.cells["email"]).lower().removeprefix("mailto:").strip("<> ")
        if not (name := name_in_row(cells)):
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
        raise nothing_usable("The attendee list has no people.", skipped)
    return invitees, skipped


def _is_address(email: str) -> bool:
    try:
        validate_email(email)
    except ValidationError:
        return False
    return len(email) <= LONGEST_ADDRESS
