"""Choosing the phrases that read as topics."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ranking.candidates import survey
from ranking.tokens import Lexicon, Tokens
from ranking.wordlists import GENERAL
from ranking.words import Kind, term_name


def choose_terms(batches: Sequence[Tokens], lexicon: Lexicon, size: int) -> dict[str, str]:
    """Up to `size` terms, as {name: label}."""
    if not batches:
        return {}
    usage = survey(batches, lexicon, 4 * size)
    examples = usage.examples
    count = len(usage.papers)
    seen = np.bincount(examples.candidates, minlength=count)
    continues = lexicon.kinds[examples.after] == Kind.CONTENT
    fragment = np.bincount(examples.candidates, continues, count) > 0.9 * seen + 3
    merit = (usage.titles + usage.repeats) ** 2 / (usage.papers + 5) * ~fragment
    ends = np.cumsum(seen)
    terms: dict[str, str] = {}
    for candidate in np.argsort(-merit, kind="stable"):
        if len(terms) == size:
            break
        rows = examples.words[ends[candidate] - seen[candidate] : ends[candidate]][:30].tolist()
        if not rows:
            continue
        words = Counter(map(tuple, rows)).most_common(1)[0][0]
        label = " ".join(lexicon.spellings[word] for word in words if word).replace(" -", "-")
        label = label.removeprefix("-")
        if (name := term_name(label)) not in GENERAL:
            terms[name] = label
    return terms
