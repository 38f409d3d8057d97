"""What the sources that can be harvested have in common."""

from dataclasses import dataclass
from datetime import date

from papers.records import Record


@dataclass(frozen=True)
class Page:
    records: list[Record]
    skipped: int
    token: str  # of the next page; "" on the last
    listed: date  # the day on which the source answered
    # Every record from before this day has now been listed, if the source can tell.
    reached: date | None = None


class LostToken(Exception):
    """The source no longer knows the page that was asked for."""
