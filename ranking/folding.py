"""Text without its accents and letter case, and the names of authors and categories."""

import re
import unicodedata
from functools import cache

from anyascii import anyascii

# Python's \w leaves out the vowel signs of Indic scripts and Thai, which would cut their words up.
LETTER = r"(?:[^\W_]|[\u0300-\u036f\u0900-\u0963\u0966-\u0dff\u0e31-\u0e4e])"
_RUN = re.compile(rf"{LETTER}+[+#]*")


def fold(text: str) -> str:
    """Lower case, with Latin letters made plain (ö, ł, ø). Other scripts keep their letters."""
    if text.isascii():
        return text.lower()
    return "".join(map(_plain, unicodedata.normalize("NFKC", text))).casefold()


def folded_words(text: str) -> list[str]:
    return _RUN.findall(fold(text))


def author_name(written: str) -> str:
    """The same for "Jean-Luc Süß", "jean luc suss" and "Süß, Jean-Luc"."""
    family, _, given = written.partition(",")
    return " ".join(folded_words(f"{given} {family}"))


def category_name(written: str) -> str:
    return " ".join(fold(written).split())


@cache
def _plain(character: str) -> str:
    name = unicodedata.name(character, "")
    return anyascii(character) if name.startswith(("LATIN", "COMBINING")) else character
