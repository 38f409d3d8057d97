"""Organisers' files, read whole before anything is stored."""

from common.errors import Refusal
from papers.records import Skipped

LONGEST_NAME = 300


def nothing_usable(message: str, skipped: list[Skipped]) -> Refusal:
    """The first skipped row most likely shows what is wrong with them all."""
    cause = f" {skipped[0].position.capitalize()}: {skipped[0].reason}" if skipped else ""
    return Refusal(message + cause)
