"""How a feed's model is learned from the papers that its reader liked and disliked.

The reading-list benchmark measures the constants here and in the modules that this one calls.
"""

from dataclasses import dataclass

import numpy as np

from ranking.index import Index, Vectors
from ranking.rocchio import contrast, fingerprints, strongest
from ranking.steering import TOP_SLIDER
from ranking.term_weights import learn_terms

DEFAULT_SLIDERS = {"terms": 10, "authors": 3, "categories": 3}
# What a source's cosine is worth at its default slider, where that of the terms is worth 1.
WORTH = {"terms": 1.0, "authors": 0.25, "categories": 0.05}
MOST_WEIGHTS = {"terms": 300, "authors": 100, "categories": 20}


@dataclass(frozen=True)
class FeedModel:
    """score = sum over sources of slider/10 x scale x sum over features of weight x value."""

    weights: dict[str, dict[str, float]]  # by source and name; each source's largest is 1.0
    scales: dict[str, float]


def learn(index: Index, liked: Vectors, disliked: Vectors) -> FeedModel:
    """The same papers give the same model over one index, in whatever order they come."""
    liked, disliked = _in_fixed_order(liked), _in_fixed_order(disliked)
    terms, shares = learn_terms(index.spaces["terms"], liked["terms"], disliked["terms"])
    found = {"terms": (np.arange(len(terms)), terms)}
    for source in ("authors", "categories"):
        found[source] = contrast(liked[source], shares, disliked[source])
    weights, units = {}, {}
    for source, (columns, learned) in found.items():
        # With dislikes alone no weight is positive, and the lowest becomes -1.
        units[source] = float(learned.max(initial=0) or -learned.min(initial=0) or 1)
        scaled = np.maximum(learned / units[source], -1).round(4)
        kept = strongest(scaled, MOST_WEIGHTS[source])
        names = map(index.spaces[source].names.__getitem__, columns[kept].tolist())
        weights[source] = dict(zip(names, scaled[kept].tolist(), strict=True))
    scales = {
        source: WORTH[source] * (unit / units["terms"]) * TOP_SLIDER / DEFAULT_SLIDERS[source]
        for source, unit in units.items()
    }
    return FeedModel(weights, scales)


def _in_fixed_order(papers: Vectors) -> Vectors:
    """The rows sorted by their content, since sums and samples depend on order."""
    if papers["terms"].shape[0] < 2:
        return papers
    order = np.lexsort([papers["terms"].sum(axis=1), *map(fingerprints, papers.values())])
    return {source: vectors[order] for source, vectors in papers.items()}
