"""What someone typed, taken apart. Any text is a legal query."""

import re
from dataclasses import dataclass, field
from datetime import date

from django.conf import settings

from common.errors import Refusal
from papers.lookup import Key, parse_reference
from papers.search.words import spellings
from papers.text import one_line

_FILTERS = {
    "author": "authors",
    "authors": "authors",
    "au": "authors",
    "title": "title",
    "ti": "title",
    "cat": "category",
    "category": "category",
    "year": "year",
}
_PIECE = re.compile(
    rf"""(?P<minus>(?<!\S)-(?=[\w"]))? (?:(?P<filter>(?ai:{"|".join(_FILTERS)})):\ ?)?
    (?: "(?P<phrase>[^"]*)(?P<closed>")? | (?P<bare>[^\s"]+) | $ )""",
    re.VERBOSE,
)
_YEARS = re.compile(r"([12][0-9]{3})?(-|–|\.\.)?([12][0-9]{3})?")
_INITIAL = re.compile(r"[^\W\d_]\.,?")
_LONGEST_COMPLETED = 60  # letters; tantivy refuses much longer patterns
_QUOTES = str.maketrans("“”„«»", '"""""')


@dataclass(frozen=True)
class Words:
    """One word, or several that must stand together."""

    spellings: tuple[str, ...]
    field: str = ""  # "title" or "authors"; anywhere if empty
    unfinished: bool = False  # the last word may still be being typed
    hyphenated: bool = False  # "pre-training", which is also written "pretraining"
    initial: bool = False  # "B.", which stands for any name that begins so


@dataclass(frozen=True)
class Category:
    name: str


@dataclass(frozen=True)
class Period:
    since: date | None
    until: date | None


@dataclass(frozen=True)
class Either:
    first: Condition
    second: Condition


Condition = Words | Category | Period | Either


@dataclass
class Request:
    text: str
    wanted: list[Condition] = field(default_factory=list)
    unwanted: list[Condition] = field(default_factory=list)
    # Filters given as arguments, which also bind a paper that is found by its title or id.
    bounds: list[Condition] = field(default_factory=list)
    reference: Key | None = None
    has_operators: bool = False


def parse(
    query: str, category: str = "", since: date | None = None, until: date | None = None
) -> Request:
    if max(len(query), len(category)) > settings.MAX_QUERY_LENGTH:
        raise Refusal(f"A search can be at most {settings.MAX_QUERY_LENGTH:,} characters long.")
    request = Request(one_line(query))
    request.reference = parse_reference(request.text)
    if category := one_line(category):
        request.bounds.append(Category(category))
    if since or until:
        request.bounds.append(Period(since, until))
    text = request.text.translate(_QUOTES)
    after_or = False
    for piece in _PIECE.finditer(text):
        if piece[0] == "OR" and request.wanted:
            after_or = True
            continue
        is_last = piece.end() == len(text) and not query[-1:].isspace()
        request.has_operators |= bool(piece["minus"] or piece["filter"])
        conditions = request.unwanted if piece["minus"] else request.wanted
        if (condition := _condition(piece, is_last)) and condition not in conditions:
            joins = after_or and not piece["minus"]
            conditions.append(Either(conditions.pop(), condition) if joins else condition)
        after_or = False
    return request


def _condition(piece: re.Match[str], is_last: bool) -> Condition | None:
    kind = _FILTERS.get((piece["filter"] or "").lower(), "")
    value = piece["phrase"] or piece["bare"] or ""
    if kind == "category":
        return Category(value) if value else None
    if kind == "year":
        if period := _period(value):
            return period
        if is_last and not value.strip("0123456789-."):  # "year:20", on the way to a year
            return None
        kind, value = "", piece[0]  # part of a title, perhaps
    if kind == "authors":
        family, _, given = value.partition(",")
        value = f"{given} {family}"
    if not (words := tuple(spellings(value))):
        return None
    unfinished = is_last and not piece["minus"] and not piece["closed"]
    unfinished &= sum(map(len, words)) <= _LONGEST_COMPLETED
    hyphenated = len(words) > 1 and bool(piece["bare"])
    return Words(words, kind, unfinished, hyphenated, initial=bool(_INITIAL.fullmatch(piece[0])))


def _period(text: str) -> Period | None:
    """For "2024", "2020-2024", "2020-" and "-2024"."""
    years = _YEARS.fullmatch(text)
    if not years or not (years[1] or years[3]):
        return None
    first, last = years[1], years[3] if years[2] else years[1]
    return Period(
        date(int(first), 1, 1) if first else None, date(int(last), 12, 31) if last else None
    )
