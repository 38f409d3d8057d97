"""A paper, as much of it as the mathematics needs."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple


class Document(NamedTuple):
    key: int
    title: str
    abstract: str = ""
    authors: Sequence[str] = ()
    categories: Sequence[str] = ()
    published: date | None = None
    arrived: int = 0  # seconds since the epoch
    work: int = 0  # shared by the versions of one work
