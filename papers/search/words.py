"""Text as the search index holds it. Papers and queries both pass through here."""

import re
from collections.abc import Callable

from ranking.folding import folded_words
from ranking.wordlists import SPELLINGS

# Chinese and Japanese have no spaces, so each character counts as a word.
IDEOGRAPH = re.compile("[\u3040-\u30ff\u3400-\u9fff]")
_POSSESSIVE = re.compile(r"(?<=\w)['’]s\b")
_LANGUAGES = frozenset({"c++", "c#", "f#"})
_IRREGULAR = {written: normal for written, normal in SPELLINGS.items() if " " not in normal}


def spellings(text: str) -> list[str]:
    """The words without accents or letter case."""
    words = folded_words(IDEOGRAPH.sub(r" \g<0> ", _POSSESSIVE.sub("", text)))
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


def hidden_completions(start: str) -> list[str]:
    """Stems that start unlike their words: "studi" leads to "study", "childr" to "child"."""
    words = [start, f"{start}s", f"{start}es"]
    words += [word for word in _IRREGULAR if word.startswith(start)]
    return sorted({form for form in map(stem, words) if not form.startswith(start)})


class _Memo(dict[str, str]):
    """Remembers a function's answers at half the cost of `lru_cache`, which is felt in a build."""

    LIMIT = 300_000

    def __init__(self, function: Callable[[str], str]) -> None:
        self._function = function

    def __missing__(self, chunk: str) -> str:
        if len(self) >= self.LIMIT:
            self.clear()
        self[chunk] = answer = self._function(chunk)
        return answer


def _spell(chunk: str) -> list[str]:
    bare = chunk.strip("(),.:;")
    return [bare.lower()] if bare.isascii() and bare.isalnum() else spellings(chunk)


_spelled = _Memo(lambda chunk: " ".join(_spell(chunk))).__getitem__
_stemmed = _Memo(lambda chunk: " ".join(map(stem, _spell(chunk)))).__getitem__


def spelled(text: str) -> str:
    return " ".join(map(_spelled, text.split()))


def stemmed(text: str) -> str:
    return " ".join(map(_stemmed, text.split()))
