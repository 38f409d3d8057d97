"""Whether the papers that use a phrase are about the same thing.

Papers that say "antibody" resemble each other. Papers that say "trap" or "PM" do not, however
often each of them repeats it.
"""

import numpy as np
from scipy.sparse import csr_array, diags_array

from ranking.candidates import Usage
from ranking.signs import Shapes

FEWEST_EXAMPLES = 6
FEWEST_PAPERS = 1000  # in a smaller corpus, the likeness of a few papers is mostly chance


def measure_focus(usage: Usage, shapes: Shapes, words: np.ndarray, asked: np.ndarray) -> np.ndarray:
    """By candidate: how many times more alike its papers are than any two, or NaN if unknown.

    Papers are compared by the candidates marked in `words`, less the words of the phrase itself.
    """
    focus = np.full(len(usage.papers), np.nan)
    if usage.corpus_papers < FEWEST_PAPERS or not words.any():
        return focus
    rarity = np.log1p(usage.corpus_papers / usage.papers, dtype=np.float32) * words
    vectors = csr_array(usage.occurrences @ diags_array(rarity))
    lengths = np.sqrt(vectors.power(2).sum(axis=1))
    vectors.data /= np.repeat(lengths, np.diff(vectors.indptr))
    by_chance = np.square(vectors.mean(axis=0)).sum()

    examples = usage.examples
    taken = asked[examples.candidates]
    pairs = (examples.candidates[taken], examples.papers[taken])
    members = csr_array((np.ones(taken.sum(), bool), pairs), (len(focus), usage.corpus_papers))
    squares = vectors.power(2)
    for rows in np.array_split(np.flatnonzero(np.diff(members.indptr) >= FEWEST_EXAMPLES), 30):
        groups = members[rows].astype(np.float32)
        # A sum's square, less the squares of its parts, is the sum of all their products.
        products = ((groups @ vectors).power(2) - groups @ squares).tocoo()
        owners = rows[products.row]
        own = (products.col == shapes.first_word[owners]) | (
            products.col == shapes.last_word[owners]
        )
        likeness = np.bincount(products.row[~own], products.data[~own], len(rows))
        sizes = np.diff(groups.indptr)
        focus[rows] = likeness / (sizes * (sizes - 1)) / by_chance
    return focus
