"""A directory's people from a table of names, as a department would save it."""

import re
from typing import IO

from advisors.models import MAX_URL_LENGTH, Member
from common.errors import Refusal
from papers.formats.entries import given
from papers.formats.names import NAME_COLUMNS, name_in_row
from papers.formats.tables import Row, read_table
from papers.identifiers import web_url
from papers.records import Skipped
from papers.text import one_line
from ranking.folding import author_name

MOST_MEMBERS = 5_000
LONGEST_NAME = 200
COLUMNS = {
    **NAME_COLUMNS,
    "name": (*NAME_COLUMNS["name"], "researcher", "faculty", "advisor", "author"),
    "photo": ("photo", "photo url", "picture", "image"),
    "page": ("page", "home page", "web page", "website", "url", "link"),
    "keywords": ("keywords", "interests", "research interests", "research areas", "topics"),
    "affiliation": ("affiliation", "department", "institution"),
    "paper": ("paper", "arxiv id", "doi"),
}
_TITLES = re.compile(r"^(?:(?:prof(?:essor)?|dr|mrs?|ms)\b\.?\s+)+|,?\s+(?:ph\.?d|m\.d)\.?$", re.I)


def read_staff(file: IO[bytes]) -> tuple[list[Member], list[Skipped]]:
    """Unsaved members, and what was wrong with the rows or cells that were left out."""
    rows, faults = read_table(file, COLUMNS, ("name", "family name"))
    found = filter(None, (_member(row, faults) for row in rows))
    members = {(member.name, member.paper, member.page): member for member in found}
    if len(members) > MOST_MEMBERS:
        raise Refusal(f"A directory's file can list at most {MOST_MEMBERS:,} people.")
    if not members:
        raise Refusal("The file lists nobody: there is no name under its headings.")
    return list(members.values()), faults


def _member(row: Row, faults: list[Skipped]) -> Member | None:
    cells = {name: given(one_line(cell)) for name, cell in row.cells.items()}
    cells["keywords"] = one_line("; ".join(row.cells["keywords"].splitlines()))
    label = name_in_row({name: _TITLES.sub("", cells[name]) for name in NAME_COLUMNS})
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
