"""Moving a topic's weight from words that happen to be there to the terms that name it."""

import numpy as np
from scipy.sparse import csr_array

from ranking.index import Space
from ranking.rocchio import strongest

WIDESPREAD = 0.045  # the share of papers past which a term's weight falls as it gets commoner
FEWEST_PAPERS = 5000  # in a smaller corpus, a topic is widespread and has few neighbours
CONFIRMED = 0.2  # the share of neighbours that must have a term, if only one like does
# What is left of a weight that nothing confirms. Short words are mostly coined names.
LONE_PHRASE, LONE_WORD, LONE_SHORT_WORD = 0.8, 0.4, 0.2
SHORT = 4
FLATTENING = 0.7
MOST_WEIGHED = 1000


def emphasise(
    space: Space, weights: np.ndarray, liked: csr_array, neighbours: csr_array
) -> np.ndarray:
    """`weights` with widespread and unconfirmed terms damped, at the same length as before."""
    columns = strongest(weights, MOST_WEIGHED)
    learned = weights[columns]
    if space.by_row.shape[0] < FEWEST_PAPERS or not np.any(learned > 0):
        return weights
    damping = _spread(space, columns, learned) * _support(space, columns, liked, neighbours)
    # Damping leaves a few terms with most of the weight, and a ranking needs the others too.
    damped = np.where(learned > 0, learned * damping, learned)
    flat = np.sign(damped) * abs(damped) ** FLATTENING
    emphasised = np.zeros_like(weights)
    emphasised[columns] = flat * np.linalg.norm(learned) / np.linalg.norm(flat)
    return emphasised


def _spread(space: Space, columns: np.ndarray, learned: np.ndarray) -> np.ndarray:
    """Low for "training" and "language", unless such a word leads: a feed may be about graphs."""
    most_papers = WIDESPREAD * space.by_row.shape[0]
    rarity = most_papers / np.maximum(space.frequency[columns], most_papers)
    return np.maximum(rarity, (learned / learned.max()) ** 3)


def _support(
    space: Space, columns: np.ndarray, liked: csr_array, neighbours: csr_array
) -> np.ndarray:
    """Low for what one like has and the neighbours lack, such as the name of its method."""

    def having(papers: csr_array) -> np.ndarray:
        return np.bincount(papers.indices, minlength=papers.shape[1])[columns]

    names = map(space.names.__getitem__, columns.tolist())
    least = np.fromiter(map(_left_when_alone, names), float, len(columns))
    confirmed = np.minimum(having(neighbours) / (CONFIRMED * max(neighbours.shape[0], 1)), 1)
    return np.where(having(liked) > 1, 1, least + (1 - least) * confirmed)


def _left_when_alone(name: str) -> float:
    if " " in name:
        return LONE_PHRASE
    return LONE_WORD if len(name) > SHORT else LONE_SHORT_WORD
