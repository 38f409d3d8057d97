"""Finds the corpus paper for a line that is only a title, or a citation with a title in it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from papers import rows
from papers.fingerprints import is_generic, plain_words, short_name, title_fingerprint
from papers.models import Paper
from papers.records import Record, Skipped

_BREAK = re.compile(r"[.,?!]\s|[\"“”()\[\]|]|\s[-–—]\s")
_YEAR = re.compile(r"(?:19|20)\d\d")
LONGEST_RUN = 5  # of the pieces between breaks, since a title can hold breaks of its own


def with_titles_found(items: Sequence[Record | Skipped], owner_id: int) -> list[Record | Skipped]:
    """A bare title that names exactly one work that the reader can see becomes its record."""
    bare = {
        n: item for n, item in enumerate(items) if isinstance(item, Record) and item.is_bare_title
    }
    keys = {n: _keys(record.title) for n, record in bare.items()}
    by_key = defaultdict(list)
    for paper in rows.papers_with("title_key", set().union(*keys.values())):
        if paper.owner_id is None or (paper.owner_id == owner_id and paper.authors):
            by_key[paper.title_key].append(paper)
    found = list(items)
    for n, record in bare.items():
        candidates = [paper for key in keys[n] for paper in by_key.get(key, ())]
        named = [paper for paper in candidates if _names(record.title, paper)]
        if len({paper.work for paper in named}) == 1:
            found[n] = replace(
                named[0].record(), note=record.note, read=record.read, position=record.position
            )
    return found


def _keys(line: str) -> list[int]:
    """The title keys of the whole line, and of each run of its pieces."""
    pieces = [words for piece in _BREAK.split(line) if (words := plain_words(piece))]
    spans = [
        (start, end)
        for start, end in combinations(range(len(pieces) + 1), 2)
        if end - start <= LONGEST_RUN or end - start == len(pieces)
    ]
    runs = ([word for piece in pieces[start:end] for word in piece] for start, end in spans)
    return [title_fingerprint(words) for words in runs if not is_generic(words)]


def _names(line: str, paper: Paper) -> bool:
    """Beside the title, the line has the first author's name, or nothing but a year."""
    words = plain_words(line)
    rest = "".join(words).replace("".join(plain_words(paper.title)), "", 1)
    if not rest or _YEAR.fullmatch(rest):
        return True
    return bool(paper.authors) and short_name(paper.authors[0])[1] in words
