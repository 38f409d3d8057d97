"""Finding known terms in text: in bulk for the index, and one text at a time for marking."""

import re
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import coo_array, csr_array

from ranking.folding import fold
from ranking.tokens import Lexicon, Tokens, growing_hashes, hash_texts
from ranking.words import Kind, cut, read

TITLE_WEIGHT = 3  # a mention in the title counts as this many in the abstract


class Mentions(NamedTuple):
    terms: np.ndarray
    starts: np.ndarray  # positions among the tokens
    ends: np.ndarray  # one past the last


def _is_a_pair(first: Any, second: Any, hyphenated: Any) -> Any:
    """Two words with a function word among them need their hyphen: "on-policy", "on policy"."""
    return hyphenated | ((first != Kind.FUNCTION) & (second != Kind.FUNCTION))


class Matcher:
    """Grows a phrase from every token, a word at a time, while it may still become a term."""

    def __init__(self, hashes: np.ndarray, beginnings: np.ndarray) -> None:
        self._terms = np.argsort(hashes).astype(np.int32)
        self._hashes = np.append(hashes[self._terms], np.iinfo(np.uint64).max)
        # Tables by a hash's top bits, sparse enough that most slots have one entry or none.
        bits = min(22, len(hashes).bit_length() + 5)
        self._shift = np.uint64(64 - bits)
        slots = np.arange(1 << bits, dtype=np.uint64) << self._shift
        self._first = np.searchsorted(self._hashes, slots).astype(np.int32)
        self._may_grow = np.zeros(1 << bits, bool)
        self._may_grow[beginnings >> self._shift] = True

    @classmethod
    def of_names(cls, names: Sequence[str]) -> Matcher:
        beginnings = [hashes[reaching] for reaching, hashes in growing_hashes(names)]
        return cls(hash_texts([f"{name} " for name in names])[0], np.concatenate(beginnings))

    def find(self, tokens: Tokens, lexicon: Lexicon) -> Mentions:
        spellings = tokens.spellings
        kinds = lexicon.kinds.take(spellings)
        starts = np.flatnonzero(kinds)
        hashes = lexicon.hashes.take(spellings.take(starts))
        found, length = [], 1
        while True:
            slots = (hashes >> self._shift).view(np.int64)
            hits, terms = self._look_up(hashes, slots)
            at = starts.take(hits)
            if length == 1:
                valid = kinds.take(at) != Kind.FUNCTION
                terms, at = terms[valid], at[valid]
            elif length == 2:
                valid = _is_a_pair(kinds[at], kinds[at + 1], lexicon.hyphenated[spellings[at + 1]])
                terms, at = terms[valid], at[valid]
            found.append((terms, at, at + length))
            growing = np.flatnonzero(self._may_grow.take(slots) & (kinds.take(starts + length) > 0))
            if not len(growing):
                return Mentions(*map(np.concatenate, zip(*found, strict=True)))
            starts = starts.take(growing)
            following = spellings.take(starts + length)
            hashes = hashes.take(growing) * lexicon.shifts.take(following)
            hashes += lexicon.hashes.take(following)
            length += 1

    def count(self, tokens: Tokens, lexicon: Lexicon) -> csr_array:
        """Papers by terms: the number of mentions, with those in titles weighted."""
        mentions = self.find(tokens, lexicon)
        fields = tokens.fields().take(mentions.starts)
        weights = np.where(fields & 1, np.float32(1), np.float32(TITLE_WEIGHT))
        shape = (tokens.papers, len(self._terms))
        # By way of columns, because two transpositions are quicker than sorting every row.
        return coo_array((weights, (fields >> 1, mentions.terms)), shape=shape).tocsc().tocsr()

    def _look_up(self, hashes: np.ndarray, slots: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        places = self._first.take(slots)
        there = self._hashes.take(places)
        further = np.flatnonzero(there < hashes)
        places[further] = np.searchsorted(self._hashes, hashes[further])
        there[further] = self._hashes[places[further]]
        hits = np.flatnonzero(there == hashes)
        return hits, self._terms.take(places.take(hits))


def locate(text: str, names: Collection[str]) -> list[tuple[int, int, str]]:
    """(start, end, name) of every mention, by start and then longest first. They may overlap."""
    wanted = {f"{name} " for name in names}
    beginnings = {name[:length] for name in wanted for length in range(1, len(name))}
    found = []
    growing: list[tuple[int, str, list[Kind]]] = []
    # Most chunks cannot begin a term, and are passed over without being cut into words.
    opening = re.compile("|".join(re.escape(name[:1]) for name in wanted))
    for chunk in re.finditer(r"\S+", text):
        if not growing and not opening.search(fold(chunk[0])):
            continue
        for start, end, spelling in cut(chunk[0]):
            part, kind = read(spelling)
            phrases, growing = [*growing, (chunk.start() + start, "", [])], []
            for first, before, kinds in phrases if kind else ():
                phrase = before + part
                if phrase in beginnings:
                    growing.append((first, phrase, [*kinds, kind]))
                if phrase in wanted and _is_a_mention([*kinds, kind], spelling):
                    found.append((first, chunk.start() + end, phrase[:-1]))
    return sorted(found, key=lambda mention: (mention[0], -mention[1]))


def _is_a_mention(kinds: list[Kind], last: str) -> bool:
    if len(kinds) == 2:
        return _is_a_pair(kinds[0], kinds[1], last.startswith("-"))
    return kinds != [Kind.FUNCTION]
