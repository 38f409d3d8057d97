"""A directory's people from a table of names, as a department would save it."""

import re
from typing import IO

from django.conf import settings
from django.db import transaction

from advisors import directories
from advisors.models import MAX_URL_LENGTH, Directory, Member
from common.errors import Refusal
from papers.formats.tables import Row, read_rows
from papers.identifiers import web_url
from papers.records import Skipped
from papers.text import one_line
from ranking.folding import author_name
from ranking.people.graph import Graph

MOST_MEMBERS = 5_000
LONGEST_NAME = 200
COLUMNS = {
    "name": ("name", "full name", "names", "researcher", "faculty", "advisor", "author"),
    "given": ("first name", "given name", "forename"),
    "family": ("last name", "family name", "surname"),
    "photo": ("photo", "photo url", "picture", "image"),
    "page": ("page", "home page", "web page", "website", "url", "link"),
    "keywords": ("keywords", "interests", "research interests", "research areas", "topics"),
    "affiliation": ("affiliation", "department", "institution"),
    "paper": ("paper", "arxiv id", "doi"),
}
_TITLES = re.compile(r"^(?:(?:prof(?:essor)?|dr|mrs?|ms)\b\.?\s+)+|,?\s+(?:ph\.?d|m\.d)\.?$", re.I)
_SUFFIX_COMMA = re.compile(r",(?=\s+(?:Jr|Sr|II|III)\.?$)")


def read_staff(file: IO[bytes]) -> tuple[list[Member], list[Skipped]]:
    """Unsaved members, and what was wrong with the rows or cells that were left out."""
    members: dict[tuple[str, ...], Member] = {}
    faults: list[Skipped] = []
    for row in read_rows(file, COLUMNS, ("name", "family"), max_bytes=settings.MAX_UPLOAD_BYTES):
        if isinstance(row, Skipped):
            faults.append(row)
        elif member := _member(row, faults):
            members[member.name, member.paper, member.page] = member
        if len(members) > MOST_MEMBERS:
            raise Refusal(f"A directory's file can list at most {MOST_MEMBERS:,} people.")
    if not members:
        raise Refusal("The file lists nobody: there is no name under its headings.")
    return list(members.values()), faults


@transaction.atomic
def replace_staff(graph: Graph, directory: Directory, members: list[Member]) -> None:
    """Those who stay keep their photos, unless the file gives another."""
    earlier = directory.members.filter(from_institution=False)
    photos = {author_name(each.label): each for each in earlier.exclude(photo=b"")}
    for member in members:
        member.directory = directory
        if (old := photos.pop(member.name, None)) and member.photo_url in ("", old.photo_url):
            member.photo, member.photo_url = old.photo, old.photo_url
    earlier.delete()
    directories.match(graph, directory, Member.objects.bulk_create(members))
    directories.touch(directory)


def _member(row: Row, faults: list[Skipped]) -> Member | None:
    cells = {name: one_line(cell) for name, cell in row.cells.items()}
    cells["keywords"] = one_line("; ".join(row.cells["keywords"].splitlines()))
    written = _TITLES.sub("", cells["name"] or f"{cells['given']} {cells['family']}".strip())
    family, _, given = _SUFFIX_COMMA.sub("", written).partition(",")
    label = f"{given.strip()} {family.strip()}".strip()
    if not author_name(label) or len(label) > LONGEST_NAME:
        faults.append(Skipped(row.position, "It has no name that can be used."))
        return None
    addresses = {name: _address(cells[name]) for name in ("photo", "page")}
    faults += [
        Skipped(row.position, f"The {name} of {label} is not a web address, and was left out.")
        for name, address in addresses.items()
        if cells[name] and not address
    ]
    return Member(
        label=label,
        name=author_name(label),
        photo_url=addresses["photo"],
        page=addresses["page"],
        **{name: cells[name] for name in ("keywords", "affiliation", "paper")},
    )


def _address(cell: str) -> str:
    address = web_url(f"https://{cell}" if cell.lower().startswith("www.") else cell)
    return address if len(address) <= MAX_URL_LENGTH else ""
