"""Signs, in how a corpus uses a phrase, of whether it names a topic."""

from typing import NamedTuple

import numpy as np

from ranking.candidates import Usage
from ranking.tokens import Lexicon
from ranking.words import Kind

DOUBT = 2.0  # added to every count, so that a phrase with few mentions shows no sign strongly

_OPENS_AN_OBJECT = "the a an their its this these our them how whether both each"
_COMES_BEFORE_A_VERB = "we to can may must could should will would not which that it they also"
_INFLECTIONS = ("ed", "able", "ible", "ous", "ful", "less", "ize", "izes", "ify", "ifies")
_COMES_BEFORE_A_QUALITY = "is are was were be been being more most less very too highly remains"


class Signs(NamedTuple):
    """By candidate. All are shares: of the papers that mention it, or of its mentions."""

    topical: np.ndarray  # papers that come back to it, beyond chance, plus those titled with it
    closing: np.ndarray  # it ends a phrase, as a noun does
    verbal: np.ndarray  # it stands where a verb does: "we reduce", "reduce the"
    predicative: np.ndarray  # it stands where an adjective does: "is robust", "more robust"
    tied: np.ndarray  # it is the tail of a hyphenated word: "-augmented generation"
    compounded: np.ndarray  # a hyphen ties it on either side: "COVID"
    same_before: np.ndarray  # its commonest neighbour on that side, among content words
    same_after: np.ndarray


def read_signs(usage: Usage, lexicon: Lexicon) -> Signs:
    examples, count = usage.examples, len(usage.papers)
    seen = np.bincount(examples.candidates, minlength=count) + DOUBT

    def share(marks: np.ndarray) -> np.ndarray:
        return np.bincount(examples.candidates[marks], minlength=count) / seen

    def among(words: str) -> np.ndarray:
        wanted = set(words.split())
        return np.array([spelling.lower() in wanted for spelling in lexicon.spellings])

    def commonest(neighbours: np.ndarray) -> np.ndarray:
        counted = lexicon.kinds[neighbours] >= Kind.SYMBOL
        words = lexicon.hashes[neighbours[counted]] >> np.uint64(32)
        pairs = examples.candidates[counted].astype(np.int64) << 32 | words.view(np.int64)
        pairs, times = np.unique(pairs, return_counts=True)
        most = np.zeros(count, np.int64)
        np.maximum.at(most, pairs >> 32, times)
        return most / seen

    before, after = examples.before, examples.after
    tied = lexicon.hyphenated[examples.words[:, 0]]
    has_object = among(_OPENS_AN_OBJECT)[after]
    goes_on = (lexicon.kinds[after] >= Kind.SYMBOL) | lexicon.hyphenated[after]
    by_chance = usage.papers**2 / (2 * (usage.corpus_papers + 100))
    return Signs(
        topical=(usage.repeats - by_chance + np.minimum(usage.titles, usage.repeats))
        / (usage.papers + DOUBT),
        closing=share(~goes_on & ~has_object) + 0.5 / seen,
        verbal=share(among(_COMES_BEFORE_A_VERB)[before] | has_object),
        predicative=share(among(_COMES_BEFORE_A_QUALITY)[before]),
        tied=share(tied),
        compounded=share(tied | lexicon.hyphenated[after]) * seen / (seen - DOUBT),
        same_before=commonest(before),
        same_after=commonest(after),
    )


class Shapes(NamedTuple):
    """By candidate, what it is made of."""

    is_single: np.ndarray  # one word without a hyphen
    is_pair: np.ndarray  # usually written with a space
    is_too_long: np.ndarray  # usually written as three words or more
    first_kind: np.ndarray
    last_kind: np.ndarray
    first_word: np.ndarray  # the candidate that is that word alone, or else this candidate
    last_word: np.ndarray
    has_two_letters: np.ndarray  # its last word has, like the most ambiguous acronyms
    looks_inflected: np.ndarray  # ends as a participle or an adjective does


def read_shapes(usage: Usage, lexicon: Lexicon) -> Shapes:
    examples = usage.examples
    candidates = np.arange(len(usage.papers))
    words = examples.words[usage.first_examples[:-1]]
    lengths = np.count_nonzero(words, axis=1)
    first, last = words[:, 0], words[candidates, lengths - 1]
    follows_a_space = (lexicon.kinds > 0) & ~lexicon.hyphenated
    spaces = sum(follows_a_space.take(column).view(np.int8) for column in examples.words.T[1:])
    sizes = np.diff(usage.first_examples)
    singles = np.flatnonzero(lengths == 1)
    alone = dict(zip(lexicon.hashes[first[singles]].tolist(), singles.tolist(), strict=True))

    def as_candidates(spellings: np.ndarray) -> np.ndarray:
        hashes = lexicon.hashes[spellings].tolist()
        return np.fromiter(map(alone.get, hashes, candidates, strict=True), np.intp)

    endings = [lexicon.spellings[spelling] for spelling in last.tolist()]
    return Shapes(
        is_single=lengths == 1,
        is_pair=np.bincount(examples.candidates, np.greater(spaces, 0)) > 0.5 * sizes,
        is_too_long=np.bincount(examples.candidates, np.greater(spaces, 1)) > 0.6 * sizes,
        first_kind=lexicon.kinds[first],
        last_kind=lexicon.kinds[last],
        first_word=as_candidates(first),
        last_word=as_candidates(last),
        has_two_letters=np.array([len(word) == 2 and word.isalpha() for word in endings], bool),
        looks_inflected=np.array([word.endswith(_INFLECTIONS) for word in endings], bool),
    )
