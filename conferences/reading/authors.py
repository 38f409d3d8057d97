"""Authors with their affiliations, as in "Ada Lee (Mila; McGill)*; Bo Chen (AIST (Tokyo))"."""

import re
from typing import NamedTuple

from conferences.reading import LONGEST_NAME
from papers.formats.entries import given
from papers.formats.names import listed_people
from papers.text import one_line

_ADDRESS = re.compile(r"<?[^\s<>(),;@]{1,64}@[^\s<>(),;.@]+\.[^\s<>(),;]+>?")
_MARK = "\ue000"  # stands for a bracket while the rest is split


class Author(NamedTuple):
    name: str
    affiliation: str = ""


def without_addresses(text: str) -> str:
    """Exports put e-mail addresses beside names and in place of affiliations."""
    return _ADDRESS.sub("", text) if "@" in text else text


def tidy(affiliation: str) -> str:
    text = one_line(without_addresses(affiliation)).replace(" ,", ",")
    return given(text.strip(' ,;"'))[:LONGEST_NAME]


def read_authors(cell: str, affiliations: str = "") -> list[Author]:
    """`affiliations` is a column of its own: one for all, or one each between semicolons."""
    text, brackets = _lift_brackets(without_addresses(cell).replace(_MARK, "").replace("*", ""))
    if not brackets:
        authors = [Author(name) for name in listed_people(text)]
    else:
        authors, inside = [], iter(brackets)
        for part in re.split(rf"[;|\n]|(?<={_MARK})\s*(?:,(?: and )?|and |& )", text):
            own = [next(inside) for _ in range(part.count(_MARK))]
            # A bracket within a name holds a nickname.
            place = tidy(own[-1]) if part.rstrip(" .").endswith(_MARK) else ""
            names = listed_people(one_line(part.replace(_MARK, " ")).removeprefix("and "))
            authors += [Author(name, place) for name in names]
    places = [tidy(each) for each in re.split(r"[;|\n]", affiliations)]
    if len(places) != len(authors):
        places = (places if len(places) == 1 else [""]) * len(authors)
    return [
        Author(author.name[:LONGEST_NAME], author.affiliation or place)
        for author, place in zip(authors, places, strict=True)
    ]


def _lift_brackets(text: str) -> tuple[str, list[str]]:
    """The text with a mark for each outermost bracket, and what those held."""
    brackets: list[str] = []
    outside, depth = "", 0
    for piece in re.split(r"([()])", text):
        depth -= piece == ")" and depth > 0
        if depth:
            brackets[-1] += piece
        elif piece == "(":
            outside += _MARK
            brackets.append("")
        elif piece != ")":
            outside += piece
        depth += piece == "("
    if depth:  # never closed: it ends with its author
        brackets[-1], _, rest = brackets[-1].partition(";")
        if rest.count("(") < 100:
            more, further = _lift_brackets(rest)
            return f"{outside};{more}", brackets + further
    return outside, brackets
