"""Organisers' files, read whole before anything is stored."""

from common.errors import Refusal
from papers.records import Skipped

LONGEST_NAME = 300


def nothing_usable(message: str, skipped: list[Skipped]) -> Refusal:
    """The first skipped row most likely shows what is wrong with them all."""
    cause = f" {skipped[0].position.capitalize()}: {skipped[0].reason}" if skipped else ""
    return Refusal(message + cause)


def given(cell: str) -> str:
    """The cell, unless it is a way of saying that there is nothing yet."""
    blanks = ("n/a", "#n/a", "na", "none", "null", "nan", "tba", "tbc", "tbd")
    return cell if any(map(str.isalnum, cell)) and cell.lower() not in blanks else ""
