"""LIME (Ribeiro, Singh and Guestrin, 2016): which words carry a paper's whole score.

It drops random sets of words, scores what is left, and fits a line. Unlike the breakdown it is an
estimate, but it sees through any source, the meaning of the text included.
"""

import re
from collections.abc import Callable, Sequence

import numpy as np

from ranking.documents import Document
from ranking.wordlists import FUNCTION
from ranking.words import term_name

SAMPLES, WORDS, SEED = 600, 12, 0
KEPT_SHARE = 0.8
_WORD = re.compile(r"\w+(?:[-+]\w*)*")


def estimate_words(
    document: Document, score: Callable[[Sequence[Document]], np.ndarray], samples: int = SAMPLES
) -> list[tuple[str, float]]:
    """The words that matter most, each with the score that the paper would lose without it."""
    from lime.lime_base import LimeBase  # takes a second to import

    # "User" and "users" go together. LIME's own text explainer would drop them one by one.
    spellings: dict[str, list[str]] = {}
    for word in _WORD.findall(f"{document.abstract} {document.title}"):
        if word.lower() not in FUNCTION:  # "we" and "via" always stay, and so are never listed
            spellings.setdefault(term_name(word), []).append(word)
    if not spellings:
        return []
    places = {word: place for place, words in enumerate(spellings.values()) for word in words}
    kept = np.random.default_rng(SEED).random((samples, len(spellings))) < KEPT_SHARE
    kept[0] = True

    def without(text: str, mask: list[bool]) -> str:
        # A comma keeps the neighbours of a dropped word from making a new phrase.
        return _WORD.sub(
            lambda word: "," if word[0] in places and not mask[places[word[0]]] else word[0], text
        )

    variants = [
        document._replace(
            title=without(document.title, mask), abstract=without(document.abstract, mask)
        )
        for mask in kept.tolist()
    ]
    lime = LimeBase(lambda distances: np.exp(-(distances**2)), random_state=SEED)
    _, weights, _, _ = lime.explain_instance_with_data(
        kept.astype(float), score(variants)[:, None], 1 - kept.mean(1), 0, WORDS, "none"
    )
    labels = [words[0] for words in spellings.values()]
    return [(labels[place], float(weight)) for place, weight in weights[:WORDS]]
