"""The phrases that might become terms, and how a corpus uses them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array, csr_array, vstack

from ranking.matching import Matcher
from ranking.tokens import Lexicon, Tokens
from ranking.words import Kind

MOST_PARTS = 5  # "text-to-image diffusion" has four
EXAMPLES = 64  # about this many mentions of each candidate are kept with their neighbours


class Examples(NamedTuple):
    """A sample of mentions, in order of candidate."""

    candidates: np.ndarray
    papers: np.ndarray
    words: np.ndarray  # [example, MOST_PARTS] spellings, filled up with stops
    before: np.ndarray  # the spelling on either side
    after: np.ndarray
    in_title: np.ndarray


class Usage(NamedTuple):
    papers: np.ndarray  # by candidate: how many papers mention it,
    titles: np.ndarray  # have it in the title,
    repeats: np.ndarray  # and mention it more than once
    occurrences: csr_array  # papers by candidates: whether it is mentioned
    examples: Examples
    first_examples: np.ndarray  # where each candidate's examples begin, and where the last end

    @property
    def corpus_papers(self) -> int:
        return self.occurrences.shape[0]


def survey(batches: Sequence[Tokens], lexicon: Lexicon, limit: int) -> Usage:
    """The usage of the `limit` commonest phrases that are written as one word or two."""
    matcher, counts = _commonest(batches, lexicon, limit)
    titles, repeats = np.zeros((2, len(counts)), np.int64)
    random = np.random.default_rng(0)
    chances = (EXAMPLES / counts).astype(np.float32)
    occurrences, examples, papers_before = [], [], 0
    for tokens in batches:
        terms, starts, ends = matcher.find(tokens, lexicon)
        fields = tokens.fields().take(starts)
        papers, in_title = fields >> 1, (fields & 1) == 0
        # One sum holds both counts: mentions in its real part, and those in titles in the other.
        marks = np.where(in_title, np.complex64(1 + 1j), np.complex64(1))
        sums = coo_array((marks, (papers, terms)), (tokens.papers, len(counts))).tocsc().tocsr()
        titles += np.bincount(sums.indices[sums.data.imag > 0], minlength=len(counts))
        repeats += np.bincount(sums.indices[sums.data.real > 1], minlength=len(counts))
        occurrences.append(sums.astype(bool))

        drawn = np.flatnonzero(random.random(len(terms), np.float32) < chances.take(terms))
        around = _words_and_neighbours(tokens, starts[drawn], ends[drawn])
        examples.append((terms[drawn], papers[drawn] + papers_before, *around, in_title[drawn]))
        papers_before += tokens.papers

    owners, *columns = map(np.concatenate, zip(*examples, strict=True))
    examples.clear()
    order = np.argsort(owners, kind="stable")
    sizes = np.bincount(owners)
    met = np.flatnonzero(sizes)  # a rare pair is not, if its first word fell just past the limit
    owners = np.repeat(np.arange(len(met), dtype=np.int32), sizes[met])
    sample = Examples(owners, *(column.take(order, axis=0) for column in columns))
    matrix = vstack(occurrences, format="csr")[:, met]
    mentioning = np.bincount(matrix.indices, minlength=len(met))
    first_examples = np.append(0, np.cumsum(sizes[met]))
    return Usage(mentioning, titles[met], repeats[met], matrix, sample, first_examples)


def _words_and_neighbours(
    tokens: Tokens, starts: np.ndarray, ends: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    places = starts[:, None] + np.arange(MOST_PARTS)
    words = tokens.spellings.take(places, mode="clip") * (places < ends[:, None])
    return words, tokens.spellings[starts - 1], tokens.spellings[ends]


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
    usable = (kinds >= Kind.QUALITY) | ((tied | ties_next) & (kinds != Kind.STOP))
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
