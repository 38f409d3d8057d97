"""When a talk is, from cells that hold a date, a time of day or both."""

import re
from datetime import UTC, date, datetime, time, timedelta, timezone
from typing import NamedTuple

from common.errors import Refusal
from papers.formats.dates import parse_date

_CLOCK = re.compile(
    r"""(?:(?<![\d:./+-])|(?<=\dT)) (?P<hour>\d\d?)
    (?: (?:[:h]|\.(?=\d\d(?![\d./-])))(?P<minute>\d\d)(?::\d\d(?:\.\d+)?)? | (?=\s*[ap]\.?m\b) )
    \s* (?:(?P<half>[ap])\.?m\b\.?)? \s* (?P<utc>Z|UTC|GMT)?
    \s* (?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)? \s*$""",
    re.VERBOSE | re.IGNORECASE,
)
_SERIAL = re.compile(r"([2-5]\d{4}|0)[.,](\d+)")  # a spreadsheet's days and their fraction
_SPAN = re.compile(r"(\d\d?[:.h]\d\d\s*(?:[ap]m)?)\s*(?:[-–—]|to)\s*(\d\d?[:.h]\d\d.*)", re.I)
_LONGEST_TALK = timedelta(hours=12)  # of those that end on the clock before they start


class When(NamedTuple):
    """Times without a zone are the conference's own."""

    day: str = ""  # a label such as "3" or "Monday"
    held_on: date | None = None
    start: datetime | None = None
    end: datetime | None = None


def read_when(day: str, start: str, end: str, day_first: bool | None) -> When:
    if not end and (span := _SPAN.fullmatch(start)):
        start, end = span.groups()
    is_dated = re.search(r"\d{4}|\d[-/.]\d+[-/.]\d", day)
    own_date, own_clock = _moment(day, day_first) if is_dated else (None, None)
    first_date, first_clock = _moment(start, day_first)
    first_date, first_clock = (
        first_date or own_date,
        first_clock or (own_clock if not start else None),
    )
    label = "" if is_dated else day
    if first_clock is None or (not start and not end and first_clock == time()):
        return When(label, first_date)
    if not first_date:
        raise Refusal(f"The time “{start}” has no date. Add a column “date”, such as 2024-10-13.")
    begins = datetime.combine(first_date, first_clock)
    last_date, last_clock = _moment(end, day_first)
    if last_clock is None:
        return When(label, None, begins)
    ends = datetime.combine(last_date or first_date, last_clock, last_clock.tzinfo or begins.tzinfo)
    begins = begins.replace(tzinfo=begins.tzinfo or ends.tzinfo)
    if not last_date and ends < begins and ends + timedelta(1) - begins < _LONGEST_TALK:
        ends += timedelta(1)
    if ends < begins:
        raise Refusal(f"The talk ends (“{end}”) before it starts (“{start}”).")
    return When(label, None, begins, ends)


def _moment(text: str, day_first: bool | None) -> tuple[date | None, time | None]:
    clock, rest = None, text[:80]
    try:
        if serial := _SERIAL.fullmatch(rest):
            minutes = min(round(float(f"0.{serial[2]}") * 24 * 60), 24 * 60 - 1)
            clock, rest = time(*divmod(minutes, 60)), serial[1].lstrip("0")
        elif found := _CLOCK.search(rest):
            clock, rest = _clock(found), rest[: found.start()].rstrip("T ,")
    except ValueError:
        raise Refusal(f"“{text}” is not a time of day.") from None
    if not rest:
        return None, clock
    day, precision = parse_date(rest, day_first)
    if not day or precision != "day" or ":" in rest or not 1900 < day.year < 2200:
        raise Refusal(
            f"“{text[:80]}” is not a date and time that can be read in only one way. "
            "Write it as 2024-10-13 14:30."
        )
    return day, clock


def _clock(found: re.Match[str]) -> time:
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"].lower() == "p")
    zone = UTC if found["utc"] else None
    if found["sign"]:
        offset = timedelta(hours=int(found["hours"]), minutes=int(found["minutes"] or 0))
        zone = timezone(offset if found["sign"] == "+" else -offset)
    return time(hour, int(found["minute"] or 0), tzinfo=zone)
