"""The one shape in which every file reader and outside source hands over a paper."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True, slots=True)
class Record:
    """Text is clean (no LaTeX, no hard wraps) and identifiers are normalised; "" means unknown."""

    title: str = ""
    abstract: str = ""
    authors: tuple[str, ...] = ()  # "Given Family"
    published: date | None = None
    # How much of `published` the source gave: "day", "month" or "year".
    date_precision: str = "day"
    categories: tuple[str, ...] = ()
    arxiv_id: str = ""
    version: int = 0
    # When the source last changed the record; with `version` it tells newer from older.
    updated: date | None = None
    doi: str = ""
    openalex_id: str = ""
    # An OpenAlex id or ORCID for each author ("" where unknown), or nothing at all.
    author_ids: tuple[str, ...] = ()
    venue: str = ""
    url: str = ""
    # A reader's own note and read mark, which travel with their exports.
    note: str = ""
    read: bool = False
    # Where in its file the record stood, for reports: "line 12".
    position: str = ""

    @property
    def is_bare_title(self) -> bool:
        return not any((self.authors, self.arxiv_id, self.doi, self.abstract, self.published))


@dataclass(frozen=True, slots=True)
class Skipped:
    """A part of a file that gave no record."""

    position: str
    reason: str
