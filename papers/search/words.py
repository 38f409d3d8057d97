"""Text as the search index holds it. Papers and queries both pass through here."""

import re
from functools import lru_cache

from ranking.folding import folded_words
from ranking.wordlists import SPELLINGS

# Chinese and Japanese have no spaces, so each character counts as a word.
_IDEOGRAPH = re.compile("[\u3040-\u30ff\u3400-\u9fff]")
_POSSESSIVE = re.compile(r"(?<=\w)['’]s\b")
_LANGUAGES = frozenset({"c++", "c#", "f#"})
_IRREGULAR = {written: normal for written, normal in SPELLINGS.items() if " " not in normal}


def spellings(text: str) -> list[str]:
    """The words without accents or letter case."""
    words = folded_words(_IDEOGRAPH.sub(r" \g<0> ", _POSSESSIVE.sub("", text)))
    return [word if word in _LANGUAGES else word.rstrip("+#") for word in words]


def stem(word: str) -> str:
    """One form for singular and plural. It never looks at letter case, which people do not type.

    A full stemmer would take "university" for "universe", and cut off what is being typed.
    """
    word = _IRREGULAR.get(word, word)
    if len(word) < 4 or not word.endswith("s") or word.endswith("ss"):
        return word
    if _IRREGULAR.get(word) == word:  # "news", "series"
        return word
    if word.endswith("ies") and len(word) > 4:
        return f"{word[:-3]}y"
    word = word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word[:-1]
    return _IRREGULAR.get(word, word)


def stemmed(text: str) -> str:
    return " ".join(map(_stemmed_chunk, text.split()))


def spelled(text: str) -> str:
    return " ".join(map(_spelled_chunk, text.split()))


@lru_cache(maxsize=2**18)
def _stemmed_chunk(chunk: str) -> str:
    return " ".join(map(stem, _spelled_chunk(chunk).split()))


@lru_cache(maxsize=2**16)
def _spelled_chunk(chunk: str) -> str:
    return chunk.lower() if chunk.isascii() and chunk.isalnum() else " ".join(spellings(chunk))
