"""Cleaning a record costs far more than finding it, so an upload's records are counted first."""

from collections.abc import Callable

from papers.records import Record, Skipped

Found = Record | Skipped | Callable[[], Record | Skipped]


def cleaned(found: Found) -> Record | Skipped:
    return found() if callable(found) else found
