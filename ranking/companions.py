"""The terms that travel with a feature: "pandemic" and "vaccine" with "covid"."""

import numpy as np

from ranking.local_terms import distinct_names
from ranking.scoring import Scorer

SAMPLE = 300  # papers enough to see what a feature comes with
FEWEST_SHARED, SMALLEST_SHARE = 2, 0.025  # less than that is chance
WEIGHED_BONUS = 2


def companions(scorer: Scorer, source: str, name: str, count: int) -> list[str]:
    """Names of the terms that are typical of the papers with this feature, best first.

    A term is typical if many of those papers have it and it is much rarer elsewhere. Those that
    the feed also weighs come earlier, since they keep the unwanted papers coming.
    """
    terms = scorer.index.spaces["terms"]
    rows = scorer.rows_with(source, name)
    sample = rows[:: max(len(rows) // SAMPLE, 1)]
    columns, shared = np.unique(terms.by_row[sample].indices, return_counts=True)
    share = shared / max(len(sample), 1)
    lift = share * len(scorer.index) / terms.frequency[columns]
    typical = (
        np.sqrt(share)
        * np.log(lift).clip(min=0) ** 2
        * ((shared >= FEWEST_SHARED) & (share >= SMALLEST_SHARE))
    )
    best = np.argsort(-typical, kind="stable")[: count * 6]
    weights = scorer.weights["terms"]
    strength = {terms.names[columns[i]]: typical[i] for i in best if typical[i] > 0}
    ranked = sorted(
        strength, key=lambda n: -strength[n] * (WEIGHED_BONUS if weights.get(n, 0) > 0 else 1)
    )
    return distinct_names([name, *ranked], count + 1)[1:]
