"""The phrases that might become terms, and how a corpus uses them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array

from ranking.matching import Matcher
from ranking.tokens import Lexicon, Tokens
from ranking.words import Kind

MOST_PARTS = 5  # "text-to-image diffusion" has four
EXAMPLES = 100  # about this many mentions of each candidate are kept with their neighbours


class Examples(NamedTuple):
    """A sample of mentions, in order of candidate."""

    candidates: np.ndarray
    words: np.ndarray  # [example, MOST_PARTS] spellings, filled up with stops
    before: np.ndarray  # the spelling on either side
    after: np.ndarray
    in_title: np.ndarray


class Usage(NamedTuple):
    """By candidate, the number of papers that..."""

    papers: np.ndarray  # ...mention it
    titles: np.ndarray  # ...have it in the title
    repeats: np.ndarray  # ...mention it more than once
    examples: Examples


def survey(batches: Sequence[Tokens], lexicon: Lexicon, limit: int) -> Usage:
    """The usage of the `limit` commonest phrases that are written as one word or two."""
    matcher, counts = _commonest(batches, lexicon, limit)
    papers, titles, repeats = np.zeros((3, len(counts)), np.int64)
    random = np.random.default_rng(0)
    chances = (EXAMPLES / counts).astype(np.float32)
    examples = []
    for tokens in batches:
        terms, starts, ends = matcher.find(tokens, lexicon)
        fields = tokens.fields().take(starts)
        in_title = (fields & 1) == 0
        # One sum holds both counts: a title adds a half-open fraction, every mention adds one.
        weights = 1 + in_title * np.float32(2**-10)
        shape = (len(counts), tokens.papers)
        sums = coo_array((weights, (terms, fields >> 1)), shape=shape).tocsr().tocoo()
        papers += np.bincount(sums.row, minlength=len(counts))
        titles += np.bincount(sums.row[sums.data != np.floor(sums.data)], minlength=len(counts))
        repeats += np.bincount(sums.row[sums.data >= 2], minlength=len(counts))

        drawn = np.flatnonzero(random.random(len(terms), np.float32) < chances.take(terms))
        starts, ends = starts[drawn], ends[drawn]
        places = starts[:, None] + np.arange(MOST_PARTS)
        words = tokens.spellings.take(places, mode="clip") * (places < ends[:, None])
        before, after = tokens.spellings[starts - 1], tokens.spellings[ends]
        examples.append((terms[drawn], words, before, after, in_title[drawn]))
    columns = [np.concatenate(column) for column in zip(*examples, strict=True)]
    order = np.argsort(columns[0], kind="stable")
    return Usage(papers, titles, repeats, Examples(*(column[order] for column in columns)))


def _commonest(
    batches: Sequence[Tokens], lexicon: Lexicon, limit: int
) -> tuple[Matcher, np.ndarray]:
    """A matcher for the commonest phrases, and how often each is written."""
    finished, unfinished = [], []
    for tokens in batches:
        for hashes, whole in _phrases(tokens, lexicon):
            finished.append(hashes[whole])
            unfinished.append(np.unique(hashes[~whole], return_counts=True)[0])
    hashes, counts = np.unique(np.concatenate(finished), return_counts=True)
    best = np.argsort(-counts, kind="stable")[:limit]
    # The first word of a common pair is itself common, so these are all the beginnings.
    return Matcher(hashes[best], np.concatenate([hashes[best], *unfinished])), counts[best]


def _phrases(tokens: Tokens, lexicon: Lexicon) -> Iterable[tuple[np.ndarray, np.ndarray]]:
    """For each length, the hashes of phrases that are under way, and which of them are whole."""
    spellings = tokens.spellings
    kinds = lexicon.kinds.take(spellings)
    tied = lexicon.hyphenated.take(spellings)
    ties_next = np.append(tied[1:], False)
    usable = (kinds == Kind.CONTENT) | ((tied | ties_next) & (kinds != Kind.STOP))
    starts = np.flatnonzero(usable & ~tied)
    hashes = lexicon.hashes.take(spellings.take(starts))
    spaces = np.zeros(len(starts), np.int8)
    for length in range(1, MOST_PARTS + 1):
        yield hashes, ~tied.take(starts + length)
        spaces += ~tied.take(starts + length)
        growing = np.flatnonzero(usable.take(starts + length) & (spaces < 2))
        starts, spaces = starts.take(growing), spaces.take(growing)
        following = spellings.take(starts + length)
        hashes = hashes.take(growing) * lexicon.shifts.take(following)
        hashes += lexicon.hashes.take(following)
