"""People's names, however a file lists them, as "Given Family"."""

import re
from collections.abc import Iterable

from papers.latex import readable
from papers.text import one_line

_SUFFIX = re.compile(r"(?:Jr|Sr)\.?|II|III|IV")
_NOBODY = re.compile(r"others|et\.? al\.?|\W*", re.IGNORECASE)
_BRACKETED = re.compile(r"\([^()]*\)")


def full_name(family: str, given: str = "", suffix: str = "") -> str:
    return one_line(f"{given} {family} {suffix}")


def people(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(name for name in names if not _NOBODY.fullmatch(name))


def arxiv_authors(text: str) -> tuple[str, ...]:
    """The names in arXiv's author line: TeX, with commas, "and" and affiliations in brackets."""
    text, found = readable(text, bibtex=True), 1
    while found:
        text, found = _BRACKETED.subn("", text)
    names: list[str] = []
    for name in map(one_line, re.split(r"[,;]|\band\b| & ", text)):
        if names and _SUFFIX.fullmatch(name):
            names[-1] += f" {name}"
        else:
            names.append(name)
    return people(names)
