"""A feed's term weights: each topic's likes, filled out from the corpus, then balanced."""

import numpy as np
from scipy.sparse import csr_array

from ranking.blending import best_rows
from ranking.emphasis import emphasise
from ranking.index import Space
from ranking.rocchio import contrast, fingerprints, strongest
from ranking.topics import SAME_TOPIC, split_topics

NEAREST = 15
WITNESSES = 30  # the nearest papers that may confirm a term
OUTSKIRTS = slice(100, 400, 3)  # places in the ranking: the same field, but not the same topic
FIELD_DISCOUNT = 0.6
MOST_DISCOUNTED = 0.75  # of a weight, so that it stays positive
PROBE_TERMS = 150
MOST_SKIPPED = 500
PAGE = 20
LARGEST_BOOST = 3.0  # a topic that the corpus hardly covers must not swamp the feed's terms


def learn_terms(
    space: Space, liked: csr_array, disliked: csr_array
) -> tuple[np.ndarray, np.ndarray]:
    """A weight for every column, and the share that each like has in them."""
    rated = np.r_[fingerprints(liked), fingerprints(disliked)]
    topics = split_topics(liked)
    sizes = np.array([max(len(rows), 1) for rows in topics])
    profiles = np.array([_profile(space, liked[rows], disliked, rated) for rows in topics])
    boosts = np.ones(1)
    if len(topics) > 1:
        # A plain mean would hand the page to whichever topic has the closest neighbours. Scaled
        # like this, the last paper of each topic's share of the page has the same score.
        places = np.ceil(PAGE * sizes / sizes.sum()).astype(int)
        levels = np.array(
            [
                np.pad(_best_unrated(space, profile, rated, place)[1], (0, place))[place - 1]
                for profile, place in zip(profiles, places, strict=True)
            ]
        )
        boosts = 1 / np.maximum(levels / (levels.max() or 1), 1 / LARGEST_BOOST)
        boosts /= boosts.sum()
    shares = np.zeros(liked.shape[0])
    for rows, share in zip(topics, boosts / sizes, strict=True):
        shares[rows] = share
    return boosts @ profiles, shares


def _profile(space: Space, liked: csr_array, disliked: csr_array, rated: np.ndarray) -> np.ndarray:
    """One topic's weights.

    A few abstracts miss much of a topic's vocabulary, and their nearest papers supply it. Only
    what those have more of than the outskirts is added, or the feed drifts to the wider field.
    This fades as the reader rates more, and never lifts what the dislikes count against.
    """
    count = max(liked.shape[0], 1)
    weights = np.zeros(len(space.idf))
    columns, learned = contrast(liked, np.full(liked.shape[0], 1 / count), disliked)
    weights[columns] = learned
    rows, scores = _best_unrated(space, weights, rated, OUTSKIRTS.stop)
    neighbours = space.by_row[rows[scores > SAME_TOPIC][:WITNESSES]]
    nearest = neighbours[:NEAREST].sum(axis=0) / NEAREST
    outskirts = space.by_row[rows[OUTSKIRTS]].sum(axis=0) / max(len(rows[OUTSKIRTS]), 1)
    doubt = 1 / np.sqrt(count)
    weights += doubt * np.maximum(nearest - outskirts, 0) * (weights >= 0)
    # Many likes average out to their field, so from five on the outskirts count against them.
    field = FIELD_DISCOUNT * max(1 - 2 * doubt, 0) * outskirts
    weights -= np.minimum(field, MOST_DISCOUNTED * np.maximum(weights, 0))
    return emphasise(space, weights, liked, neighbours)


def _best_unrated(
    space: Space, weights: np.ndarray, rated: np.ndarray, count: int
) -> tuple[np.ndarray, np.ndarray]:
    """Up to `count` rows of positive score, best first, and their scores."""
    columns = strongest(weights, PROBE_TERMS)
    scores = space.dot(columns, weights[columns])
    scores[scores <= 0] = -np.inf
    rows = best_rows(scores, count + min(len(rated), MOST_SKIPPED))
    # Rated papers come as vectors, for some are in no index, and so are known by content.
    rows = rows[~np.isin(fingerprints(space.by_row[rows]), rated)][:count]
    return rows, scores[rows]
