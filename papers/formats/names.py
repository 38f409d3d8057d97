"""People's names, however a file lists them, as "Given Family"."""

import re
from collections.abc import Iterable, Mapping, Sequence

from papers.latex import readable
from papers.text import one_line

# How a table of people may head its columns of names.
NAME_COLUMNS = {
    "name": ("full name", "name", "names"),
    "given name": ("first name", "given name", "given names", "forename"),
    "family name": ("last name", "family name", "surname"),
}

_SUFFIX = re.compile(r"(?:Jr|Sr)\.?|II|III|IV")
_NOBODY = re.compile(r"others|et\.? al\.?|\W*", re.IGNORECASE)
_SURE_INITIAL = re.compile(r" [A-Z]\b|\.$")
_BRACKETED = re.compile(r"\([^()]*\)")


def full_name(family: str, given: str = "", suffix: str = "") -> str:
    return one_line(f"{given} {family} {suffix}")


def given_first(parts: Sequence[str]) -> str:
    """The name whose parts are its family name, then any given names and suffix in either order."""
    family, *rest = map(str.strip, parts)
    rest.sort(key=lambda part: bool(_SUFFIX.fullmatch(part)))
    if " " in family and len(rest) == 1 and _SUFFIX.fullmatch(rest[0]):  # "Mo Muse, Jr."
        return full_name(family, suffix=rest[0])
    return full_name(family, "".join(rest[:1]), " ".join(rest[1:]))


def people(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(name for name in names if not _NOBODY.fullmatch(name))


def arxiv_authors(text: str) -> tuple[str, ...]:
    """The names in arXiv's author line: TeX, with commas, "and" and affiliations in brackets."""
    text = _without_brackets(readable(text, bibtex=True))
    names: list[str] = []
    for name in map(one_line, re.split(r"[,;]|\band\b| & ", text)):
        if names and _SUFFIX.fullmatch(name):
            names[-1] += f" {name}"
        else:
            names.append(name)
    return people(names)


def person(name: str) -> str:
    """One name, written as "Family, Given", "Family G.H." or "Given Family"."""
    name = one_line(name)
    if name.endswith(","):  # how RIS marks an organisation
        return name[:-1].strip()
    if "," in name:
        return given_first(name.split(","))
    family, _, initials = name.rpartition(" ")
    has_initials_last = "." in initials and _is_initials(initials) and "." not in family
    return full_name(family, initials) if has_initials_last else name


def name_in_row(cells: Mapping[str, str]) -> str:
    """Beside one half of a name, a column called "name" holds the other half, or all of it."""
    whole, first, last = person(cells["name"]), cells["given name"], cells["family name"]
    if first and last:
        return full_name(last, first)
    if whole and (first or last) in whole:
        return whole
    return full_name(last or whole, first or (whole if last else ""))


def listed_people(text: str) -> tuple[str, ...]:
    """The names in one cell, whichever way they are set apart. Brackets hold affiliations."""
    text = _without_brackets(text).strip("[] ")
    names: list[str] = []
    if re.search(r"[;|\n]", text):
        names = re.split(r"[;|\n](?: ?and )?", text)
    else:
        for part in re.split(r",? (?:and|&) ", text):
            names += _comma_separated(part)
    # "Lee AB, Chen C." is PubMed's style, but in "Yang LI" the capitals are the family name.
    endings = [name.rpartition(" ")[2] for name in names if "," not in name]
    if (
        len(endings) == len(names)
        and all(map(_is_initials, endings))
        and _SURE_INITIAL.search(text)
    ):
        names = [", ".join(name.rsplit(" ", 1)) for name in names]
    return people(person(name.strip(" ,*'\"")) for name in names)


def _comma_separated(text: str) -> list[str]:
    parts = [part for part in map(str.strip, text.split(",")) if part]
    if len(parts) == 2:
        family, given = (part.split() for part in parts)
        is_one_name = 1 in (len(family), len(given)) or family[0].islower()
        if is_one_name and not _SUFFIX.fullmatch(parts[1]):
            return [text]
    names: list[str] = []
    for part in parts:
        if names and _SUFFIX.fullmatch(part):
            names[-1] += f", {part}" if "," in names[-1] else f" {part}"
        elif names and "," not in names[-1] and (_is_initials(part) or " " not in names[-1]):
            names[-1] += f", {part}"
        else:
            names.append(part)
    return names


def _is_initials(text: str) -> bool:
    return text.isupper() and bool(re.fullmatch(r"(?:\w\.[ -]*)*\w\.?|\w{2,3}\.?", text))


def _without_brackets(text: str) -> str:
    for _ in range(3):  # an affiliation may have brackets of its own
        text = _BRACKETED.sub("", text)
    return text


def family_and_given(name: str) -> tuple[str, str]:
    """The parts that citation styles need. Given is "" for a name that must stay in one piece."""
    words = name.split()
    if len(words) < 2 or "," in name or "and" in name.lower().split():
        return name, ""
    start = len(words) - (2 if len(words) > 2 and _SUFFIX.fullmatch(words[-1]) else 1)
    while start > 1 and words[start - 1].islower():  # van der Berg
        start -= 1
    return " ".join(words[start:]), " ".join(words[:start])
