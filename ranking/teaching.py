"""The papers and terms whose rating would teach a feed most."""

import numpy as np

from ranking.blending import best_rows
from ranking.index import Vectors
from ranking.local_terms import distinct_names
from ranking.scoring import Scorer
from ranking.steering import RATING, Handle

CONTENDERS = 100  # the papers that a few ratings could move onto or off the first page


def papers_to_rate(scorer: Scorer, listed: np.ndarray, rated: Vectors, count: int) -> np.ndarray:
    """Rows of the contenders whose verdict would settle most about the other contenders.

    This is greedy variance reduction for a linear model: once what the rated papers already tell
    is taken out, pick the paper that covaries most with the rest, take it out too, and repeat.
    """
    rows = best_rows(listed, CONTENDERS)
    contenders = scorer.index.spaces["terms"].by_row[rows]
    known = rated["terms"]
    told = (contenders @ known.T).toarray()
    gram = (known @ known.T).toarray() + np.eye(known.shape[0])
    covariance = (contenders @ contenders.T).toarray() - told @ np.linalg.solve(gram, told.T)
    standing = 1 / np.log2(np.arange(len(rows)) + 2)  # doubt near the top costs most
    chosen: list[int] = []
    for _ in range(min(count, len(rows))):
        noisy = covariance.diagonal() + 1
        settled = covariance**2 @ standing / noisy
        settled[chosen] = -np.inf
        chosen.append(best := int(settled.argmax()))
        covariance = covariance - np.outer(covariance[best], covariance[best]) / noisy[best]
    return rows[chosen]


def terms_to_rate(scorer: Scorer, listed: np.ndarray, rated: Vectors, count: int) -> list[str]:
    """Names of the terms that divide the contenders most, and that few rated papers speak for."""
    terms = scorer.index.spaces["terms"]
    contenders = terms.by_row[best_rows(listed, CONTENDERS)]
    size = max(contenders.shape[0], 1)
    spread = contenders.power(2).sum(0) / size - (contenders.sum(0) / size) ** 2
    evidence = np.bincount(rated["terms"].indices, minlength=len(spread))
    # A term that half the rated papers have is the feed's topic, and needs no asking about.
    doubt = spread * terms.idf / (1 + evidence) * (2 * evidence < max(rated["terms"].shape[0], 2))
    names = (
        terms.names[column] for column in np.argsort(-doubt, kind="stable") if doubt[column] > 0
    )
    return distinct_names(
        (name for name in names if Handle(RATING, "terms", name) not in scorer.steering), count
    )
