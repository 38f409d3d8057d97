"""Choosing the phrases that read as topics.

A topic is something that a paper comes back to and puts in its title, that stands where a noun
does, and whose papers resemble each other. The thresholds were set by reading the terms of feeds
over 150,000 arXiv papers.
"""

from collections.abc import Sequence

import numpy as np

from ranking.candidates import Usage, survey
from ranking.focus import measure_focus
from ranking.labels import usual_spelling
from ranking.signs import Shapes, Signs, read_shapes, read_signs
from ranking.tokens import Lexicon, Tokens
from ranking.words import SET_PHRASES, Kind, term_name

FEWEST_CANDIDATES = 50_000
CANDIDATES_A_TERM = 6
USUAL_FOCUS = 2.0


def choose_terms(batches: Sequence[Tokens], lexicon: Lexicon, size: int) -> dict[str, str]:
    """Up to `size` terms as {name: label}, best first."""
    if not batches:
        return {}
    usage = survey(batches, lexicon, max(FEWEST_CANDIDATES, CANDIDATES_A_TERM * size))
    terms = {}
    for candidate in _topics(usage, lexicon):
        label = usual_spelling(usage, candidate, lexicon)
        if (name := term_name(label)).replace(" ", "-") not in SET_PHRASES:
            terms[name] = label
        if len(terms) >= size:
            break
    return terms


def _topics(usage: Usage, lexicon: Lexicon) -> np.ndarray:
    """The candidates that are fit to be terms, best first."""
    signs, shapes = read_signs(usage, lexicon), read_shapes(usage, lexicon)
    fewest_papers = round(np.log10(usage.corpus_papers) - 0.5)  # 2 of 100, 3 of 10,000
    fit = (usage.papers >= fewest_papers) & _is_whole(signs, shapes) & _is_a_noun(signs, shapes)

    telling_words = fit & shapes.is_single & (signs.topical > 0.3)
    focus = measure_focus(usage, shapes, telling_words, fit & (signs.topical > 0.1))
    focus = np.nan_to_num(focus / USUAL_FOCUS, nan=1)
    strength = signs.topical * np.sqrt(focus.clip(0.5, 1.5))
    fit &= strength >= _least_strength(usage, signs, shapes)

    # A word alone may have many senses, so it needs focus more than a pair does.
    clarity = np.where(shapes.is_single, (focus / 1.5).clip(0, 1) ** 4, focus.clip(0, 1))
    merit = (usage.titles + usage.repeats + usage.papers / 10) * clarity
    merit[shapes.is_single] /= 2
    return np.flatnonzero(fit)[np.argsort(-merit[fit], kind="stable")]


def _is_whole(signs: Signs, shapes: Shapes) -> np.ndarray:
    """Not a piece of something longer: "large language", "Carlo", "augmented generation"."""
    is_a_start = signs.same_after > np.where(shapes.is_pair, 0.5, 0.6)
    is_an_end = (signs.same_before > np.where(shapes.is_pair, 0.75, 0.6)) | (signs.tied > 0.5)
    return ~(is_a_start | is_an_end | shapes.is_too_long)


def _is_a_noun(signs: Signs, shapes: Shapes) -> np.ndarray:
    """Or else an adjective on its own, of which `_least_strength` asks more."""
    first, last = shapes.first_word, shapes.last_word
    is_a_verb = signs.verbal > np.where(shapes.is_pair, 0.4, 0.3)
    has_a_verb = (np.maximum(signs.verbal[first], signs.verbal[last]) > 0.3) & (signs.topical < 0.5)
    has_no_noun = (signs.closing[last] < 0.2) & (signs.closing < 0.3)
    is_listed = (shapes.is_single & (shapes.last_kind != Kind.CONTENT)) | np.isin(
        shapes.last_kind, [Kind.FILLER, Kind.QUALITY]
    )
    is_badly_paired = shapes.is_pair & (has_a_verb | has_no_noun)
    return ~(is_a_verb | is_badly_paired | is_listed | (signs.predicative > 0.2))


def _least_strength(usage: Usage, signs: Signs, shapes: Shapes) -> np.ndarray:
    is_a_modifier = (signs.closing < 0.15) | shapes.looks_inflected
    is_vague = (shapes.first_kind < Kind.CONTENT) & (shapes.last_kind < Kind.CONTENT)
    is_vague |= shapes.is_pair & (shapes.first_kind == Kind.QUALITY)
    # A lone noun has the benefit of the doubt, which matters only while it has few papers.
    for_a_noun = 0.25 - 1 / (usage.papers + 2)
    return np.select(
        [is_a_modifier, shapes.is_single, is_vague], [0.38, for_a_noun, 0.33], default=0.19
    )
