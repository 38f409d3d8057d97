"""Choosing the phrases that read as topics.

A topic is something that a paper comes back to and puts in its title, that stands where a noun
does, and whose papers resemble each other. The thresholds were set by reading the terms of feeds
over 150,000 arXiv papers.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ranking.candidates import Usage, survey
from ranking.focus import FEWEST_PAPERS, measure_focus
from ranking.labels import usual_spelling
from ranking.signs import DOUBT, Shapes, Signs, read_shapes, read_signs
from ranking.tokens import Lexicon, Tokens
from ranking.words import SET_PHRASES, Kind, term_name

FEWEST_CANDIDATES = 50_000
CANDIDATES_A_TERM = 6
# Nouns that papers use only in passing ("backbone", "trade-off") help the ranking a little, and
# a small corpus has little else. At this weight they stay below a feed's topics.
PASSING_WEIGHT = 0.5
COMMON = 1 / 150  # the share of papers from which a phrase counts as common


class Term(NamedTuple):
    label: str
    weight: float = 1.0


def choose_terms(batches: Sequence[Tokens], lexicon: Lexicon, size: int) -> dict[str, Term]:
    """Up to `size` terms by name, best first."""
    if not batches:
        return {}
    usage = survey(batches, lexicon, max(FEWEST_CANDIDATES, CANDIDATES_A_TERM * size))
    terms = {}
    for candidate, is_topic in zip(*_ranked(usage, lexicon), strict=True):
        label = usual_spelling(usage, candidate, lexicon)
        if (name := term_name(label)).replace(" ", "-") not in SET_PHRASES:
            terms[name] = Term(label, 1.0 if is_topic else PASSING_WEIGHT)
        if len(terms) >= size:
            break
    return terms


def _ranked(usage: Usage, lexicon: Lexicon) -> tuple[np.ndarray, np.ndarray]:
    """The candidates that are fit to be terms, best first, and whether each is a topic."""
    signs, shapes = read_signs(usage, lexicon), read_shapes(usage, lexicon)
    fewest_papers = np.log10(usage.corpus_papers) - 2  # 2 from 1,000 papers on, 3 from 10,000
    fit = (usage.papers > fewest_papers) & _is_whole(signs, shapes) & _is_a_noun(signs, shapes)

    telling_words = fit & shapes.is_single & (signs.topical > 0.3)
    is_topic = _is_dwelt_on(usage, signs, shapes)
    fit &= is_topic | _will_do_in_passing(usage, signs, shapes)
    merit = (usage.titles + usage.repeats + 0.5) * np.sqrt(signs.topical.clip(0.01))
    merit[~is_topic] /= 3
    # A pair that seldom ends a phrase is often the start of a longer one: "medical video".
    merit *= np.where(shapes.is_pair, (signs.closing / 0.5).clip(0, 1) ** 2, 1)

    # A rare word with many senses misleads. A common one has a low IDF, and may stay.
    is_rare = usage.papers < COMMON * usage.corpus_papers
    focus = measure_focus(usage, shapes, telling_words, fit & (is_rare | shapes.is_single))
    enough = np.where(shapes.has_two_letters, 4, 2.5)
    clarity = np.where(shapes.is_single, (focus / enough) ** 5, focus / 2).clip(0, 1)
    merit *= np.where(is_rare, np.nan_to_num(clarity, nan=0.5), 1)
    fit &= ~(is_rare & (clarity < 0.05))
    # Words that every field uses and few papers are about: "refinement", "functional".
    is_an_adjective = (signs.closing < 0.3) | shapes.looks_inflected
    is_everywhere = shapes.is_single & (focus < np.where(is_an_adjective, 2.0, 1.45))
    is_topic &= ~(is_everywhere & (signs.topical < 0.5))
    best = np.flatnonzero(fit)[np.argsort(-merit[fit], kind="stable")]
    return best, is_topic[best]


def _is_whole(signs: Signs, shapes: Shapes) -> np.ndarray:
    """Not a piece of something longer: "large language", "Carlo", "augmented generation"."""
    is_a_start = signs.same_after > np.where(shapes.is_pair, 0.5, 0.6)
    # The end of a longer phrase is still a phrase ("neural networks"), unless it splits a name.
    is_led = np.minimum(signs.same_before, signs.same_before[shapes.first_word]) > 0.6
    is_an_end = is_led | (signs.tied > 0.5)
    is_a_part = shapes.is_single & (signs.compounded > 0.85)
    # "n-1" is a piece of a formula, but papers come back to "K-12".
    is_symbols = (shapes.first_kind == Kind.SYMBOL) & (shapes.last_kind == Kind.SYMBOL)
    is_a_part |= is_symbols & (signs.topical < 0.5)
    return ~(is_a_start | is_an_end | is_a_part | shapes.is_too_long)


def _is_a_noun(signs: Signs, shapes: Shapes) -> np.ndarray:
    """Or else an adjective on its own, of which `_is_dwelt_on` asks more."""
    first, last = shapes.first_word, shapes.last_word
    is_a_verb = signs.verbal > np.where(shapes.is_pair, 0.4, 0.3)
    has_a_verb = (np.maximum(signs.verbal[first], signs.verbal[last]) > 0.3) & (signs.topical < 0.5)
    has_no_noun = (signs.closing[last] < 0.2) & (signs.closing < 0.3)
    is_listed = (shapes.is_single & (shapes.last_kind != Kind.CONTENT)) | np.isin(
        shapes.last_kind, [Kind.FILLER, Kind.QUALITY]
    )
    is_badly_paired = shapes.is_pair & (has_a_verb | has_no_noun)
    return ~(is_a_verb | is_badly_paired | is_listed | (signs.predicative > 0.2))


def _is_dwelt_on(usage: Usage, signs: Signs, shapes: Shapes) -> np.ndarray:
    is_a_modifier = (signs.closing < 0.15) | shapes.looks_inflected
    is_vague = (shapes.first_kind < Kind.CONTENT) & (shapes.last_kind < Kind.CONTENT)
    is_vague |= shapes.is_pair & (shapes.first_kind == Kind.QUALITY)
    least = np.select([is_a_modifier, is_vague], [0.42, 0.3], default=0.22)
    # The benefit of the doubt matters only while a phrase has few papers.
    is_doubted = is_a_modifier | (shapes.is_pair & (usage.titles == 0))
    return signs.topical + np.where(is_doubted, 0, 1 / (usage.papers + DOUBT)) >= least


def _will_do_in_passing(usage: Usage, signs: Signs, shapes: Shapes) -> np.ndarray:
    is_a_noun = (signs.closing >= 0.15) & ~shapes.looks_inflected
    is_chance = shapes.is_pair & ((usage.papers == 1) | (shapes.first_kind == Kind.QUALITY))
    is_filler = (signs.topical < 0.15) & (usage.corpus_papers >= FEWEST_PAPERS)
    return is_a_noun & ~is_chance & ~is_filler
