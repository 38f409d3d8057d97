"""Cutting text into words, and giving each its normal form and its kind."""

import re
from enum import IntEnum
from functools import lru_cache

from ranking.folding import LETTER, fold
from ranking.wordlists import FILLER, FUNCTION, GENERAL, PREFIXES, QUALITIES, SPELLINGS

LONGEST_WORD = 30
STOP = ""  # the spelling of whatever no term may cross: punctuation, an address, a command


class Kind(IntEnum):
    STOP = 0
    FUNCTION = 1
    FILLER = 2
    SYMBOL = 3  # a number, a letter or a prefix: "COVID-19", "k-means", "multi-agent"
    QUALITY = 4
    GENERAL = 5
    CONTENT = 6


_LISTED = (
    dict.fromkeys(FILLER, Kind.FILLER)
    | dict.fromkeys(QUALITIES, Kind.QUALITY)
    | dict.fromkeys(GENERAL, Kind.GENERAL)
)
_HYPHEN = r"[-\u2010\u2011\u2013]"
SET_PHRASES = frozenset(word for word in FILLER if "-" in word)
_ADDRESS = re.compile(
    r"://|www\.\w|\w@\w+\.|\w\.(?:com|org|net|edu|gov|io|html?|pdf)\b|\d\.\d{4,}/"
)
_PIECE = re.compile(
    rf"""\\[a-zA-Z]+ | [_^]\{{?\w+ (?#: LaTeX commands, subscripts and superscripts)
    | (?P<hyphen>(?<=[\w+]){_HYPHEN})?
      (?P<word> (?i:{"|".join(sorted(SET_PHRASES))})\b | \d-D\b
        | {LETTER}+ (?:(?<=\d)\.\d{LETTER}* | (?<=[A-Z])&[A-Z]\b)* (?:\+\+|(?<=\b[CF])\#)? )
      (?P<ending>['’](?:s|t|re|ve|ll|d)\b)?
    | .""",
    re.VERBOSE,
)
_SYMBOL = re.compile(
    r"""[^\W\d]\d?  # "k", "x₀"
    | v?[\d.]+ (?:[xkmb]|st|nd|rd|th|[mnu]?s|[kmgt]b|[kmg]?hz|[kcmn]m|db|pp|fps)?  # "2.5x", "7B"
    """,
    re.VERBOSE,
)
_ADVERB = re.compile(r"..(?:[^aeioupbf]|[^l]e|[aiu]b|[^m]i|[mre]p)ly$")
_BRITISH = re.compile(r"(?<=...[lmnrt])is(?=ation$|ed$|ing$|er$)")


def cut(chunk: str) -> list[tuple[int, int, str]]:
    """(start, end, spelling) of the words in text that has no white space.

    A word that a hyphen ties to the one before is spelled with that hyphen.
    """
    if chunk.isascii() and chunk.isalnum():
        return [(0, len(chunk), chunk)]
    if ("." in chunk or ":" in chunk) and _ADDRESS.search(chunk):
        return [(0, len(chunk), STOP)]
    words = []
    for piece in _PIECE.finditer(chunk):
        hyphen, word, ending = piece.groups()
        if word is None or (ending and ending[1:] != "s"):
            words.append((*piece.span(), STOP))
            continue
        words.append((*piece.span("word"), f"-{word}" if hyphen else word))
        if ending:
            words.append((*piece.span("ending"), STOP))
    return words


@lru_cache(maxsize=50_000)
def read(spelling: str) -> tuple[str, Kind]:
    """A word's part in a term's name, and its kind.

    The part ends in a space, unless it is a prefix, so parts are simply put end to end.
    """
    written = spelling.removeprefix("-")
    word = fold(written).replace("-d", "d") if written[:1].isdigit() else fold(written)
    if not 0 < len(word) <= LONGEST_WORD:
        return " ", Kind.STOP
    if word in PREFIXES:
        return word, Kind.SYMBOL
    if word in FUNCTION and not (word == written.lower() and _is_acronym(written)):
        return f"{word} ", Kind.FUNCTION
    if _SYMBOL.fullmatch(word):
        return f"{word} ", Kind.SYMBOL
    normal = _singular(word, written)
    normal = SPELLINGS.get(normal) or _BRITISH.sub("iz", normal)
    listed = _LISTED.get(normal, Kind.FILLER if _ADVERB.search(normal) else Kind.CONTENT)
    return f"{normal} ", listed


def term_name(text: str) -> str:
    """The name of the term that `text` spells, be it in a vocabulary or not."""
    spellings = (spelling for chunk in text.split() for _, _, spelling in cut(chunk))
    return "".join(read(spelling)[0] for spelling in spellings if spelling).strip()


def _is_acronym(written: str) -> bool:
    """Whether a function word is spelled as something else: "DoS", "CAN", "IT"."""
    return not written[1:].islower() and written in {"CAN", "IT", "WHO", "US", "DoS", "LoS", "DA"}


def _singular(word: str, written: str) -> str:
    if not word.endswith("s") or word in SPELLINGS:
        return SPELLINGS.get(word, word)
    if len(written) > 2 and written[-1] == "s" and written[-2].isupper():  # "GPUs"
        return word[:-1]
    is_acronym = written[-1] == "S" and not (len(word) > 5 and written.isupper())  # "3DGS", "QoS"
    if is_acronym or len(word) < 4 or word.endswith(("ss", "us", "is", "ics")):
        return word
    if word.endswith("ies"):
        return f"{word[:-3]}y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word[:-1]
