"""Dates as files spell them, kept to the precision that is certain."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH_NAME = re.compile(rf"(?<![a-z])({'|'.join(_MONTHS)})", re.IGNORECASE | re.ASCII)
_TIME = re.compile(r"T?\d{1,2}:\d\d.*")
_YEAR = re.compile(r"(?<!\d)(?:1[4-9]|20)\d\d(?!\d)")
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/. ]+(\d\d?)(?:[-/. ]+(\d\d?))?|(\d\d)(\d\d))(?!\d)")
_YEAR_LAST = re.compile(r"(?:(\d\d?)([-/.]) ?)?(\d\d?)[-/.] ?(\d{4}|\d\d)(?!\d)")
_SPREADSHEET_DAY = re.compile(r"([2-5]\d{4})(?:[.,]\d+)?")
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_GROUPED_YEAR = re.compile(r"([12])[,.'\s](\d{3})")

Dated = tuple[date | None, str]


def parse_date(text: str, day_first: bool | None = None) -> Dated:
    """The date and its precision. 01/02/2024 gives only its year unless `day_first` is known."""
    text = _TIME.sub("", text[:60]).strip()
    if grouped := _GROUPED_YEAR.fullmatch(text):
        return _dated(int(grouped[1] + grouped[2]))
    if serial := _SPREADSHEET_DAY.fullmatch(text):
        return _SPREADSHEET_EPOCH + timedelta(int(serial[1])), "day"
    if name := _MONTH_NAME.search(text):
        return _with_month_name(text, _MONTHS.index(name[1].lower()) + 1)
    if parts := _YEAR_FIRST.match(text):
        return _dated(*(int(part) for part in parts.groups() if part))
    if parts := _YEAR_LAST.match(text):
        first, second, year = int(parts[1] or 0), int(parts[3]), _full_year(parts[4])
        if not first:
            return _dated(year, second)
        if max(first, second) > 12 or first == second or (parts[2] == "." and day_first is None):
            day_first = second <= 12
        if day_first is None:
            return _dated(year)
        return _dated(year, second, first) if day_first else _dated(year, first, second)
    found = _YEAR.search(text)
    return _dated(int(found[0]) if found else 0)


def puts_day_first(texts: Iterable[str]) -> bool | None:
    """Whether a column of dates puts the day before the month; None if it does not show."""
    dates = [parts for text in texts if (parts := _YEAR_LAST.match(text)) and parts[1]]
    orders = {int(parts[1]) > 12 for parts in dates if max(int(parts[1]), int(parts[3])) > 12}
    return orders.pop() if len(orders) == 1 else None


def best_date(year: str, *dates: str, day_first: bool | None = None) -> Dated:
    """The most exact of `dates` that agrees with `year`: exports also hold days of access."""
    first, precision = parse_date(year, day_first)
    found = [(first, precision), *(parse_date(text, day_first) for text in dates if text)]
    agreeing = [dated for dated in found if dated[0] and (not first or dated[0].year == first.year)]
    return min(agreeing, key=lambda dated: dated[1], default=(None, "day"))  # day < month < year


def _with_month_name(text: str, month: int) -> Dated:
    numbers = re.findall(r"(?<!\d)\d\d?(?!\d)", text)
    if found := _YEAR.search(text):
        year = int(found[0])
    else:
        year = _full_year(numbers.pop()) if len(numbers) == 2 or (numbers and "-" in text) else 0
    return _dated(year, month, int(numbers[0]) if numbers else 0)


def _full_year(digits: str) -> int:
    year = int(digits)
    if len(digits) == 4:
        return year
    return year + (2000 if 2000 + year <= date.today().year + 1 else 1900)


def _dated(year: int, month: int = 0, day: int = 0) -> Dated:
    if year >= 1000:
        for parts, precision in (((month, day), "day"), ((month, 1), "month"), ((1, 1), "year")):
            with suppress(ValueError):
                return date(year, *parts), precision
    return None, "day"
