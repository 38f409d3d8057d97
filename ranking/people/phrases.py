"""Topics too long for the vocabulary, such as "graph neural networks", found in titles."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache

from ranking.index import Space
from ranking.words import Kind, cut, read, term_name

LENGTHS = range(3, 6)  # in words, with each part of a hyphenated one
FEWEST_TITLES, MOST_PHRASES = 4, 2_000
_WORD_OR_MARK = re.compile(r"[^\s:,;()?!]+|\S")


def common_phrases(terms: Space, titles: Iterable[str]) -> dict[str, str]:
    """Labels by name, commonest first, of what often stands alone between small words."""
    breaks = cache(_breaks)
    counts: Counter[str] = Counter()
    for title in titles:
        words = map(breaks, _WORD_OR_MARK.findall(title))
        counts.update(run.strip() for run in " ".join(words).split("|"))
    phrases: dict[str, str] = {}
    for run, count in counts.most_common():
        if count < FEWEST_TITLES or len(phrases) == MOST_PHRASES:
            break
        name = term_name(run)
        if len(name.split()) in LENGTHS and terms.column(name) is None and _is_topic(name):
            phrases.setdefault(name, _in_running_text(terms, run))
    return phrases


def _breaks(word: str) -> str:
    """The word, or a bar if no phrase may cross it."""
    return "|" if all(read(part)[1] <= Kind.FUNCTION for _, _, part in cut(word)) else word


def _is_topic(name: str) -> bool:
    """Not "leveraging diffusion models", nor "a large empirical study"."""
    words = name.split()
    first, last = read(words[0])[1], read(words[-1])[1]
    return last >= Kind.GENERAL and not (words[0].endswith("ing") and first < Kind.CONTENT)


def _in_running_text(terms: Space, run: str) -> str:
    """Without a title's capitals, but with those of "LLM" and "Gaussian"."""
    for start, end, _ in cut(run):
        word = run[start:end]
        column = terms.column(term_name(word))
        if word.istitle() and word.isalpha() and (column is None or terms.labels[column].islower()):
            run = f"{run[:start]}{word.lower()}{run[end:]}"
    return run
