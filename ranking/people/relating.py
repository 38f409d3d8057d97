"""Keywords that go with others, by the researchers who have both among their interests."""

import numpy as np

from ranking.blending import best_rows
from ranking.people.graph import Graph

CLOSEST_PEOPLE = 150
# Added to a keyword's count of researchers, so that one group's jargon does not come first.
DOUBT = 40


def shared_interests(graph: Graph, similarity: np.ndarray, among: np.ndarray | None) -> np.ndarray:
    """For each term, up to 1: how much it marks out the researchers closest to a keyword."""
    if among is not None:
        similarity = similarity * among
    people = best_rows(similarity, CLOSEST_PEOPLE)
    people = people[similarity[people] > similarity.max(initial=0) / 3]
    theirs = graph.interests[people]
    weights = np.repeat(similarity[people], np.diff(theirs.indptr))
    together = np.bincount(theirs.indices, weights, len(graph.topical))
    strength = graph.topical * together / np.sqrt(graph.holders + DOUBT)
    return (strength / max(strength.max(initial=0), 1e-12)).astype(np.float32)


def in_turns(parts: np.ndarray) -> list[int]:
    """Orders the columns of keywords by candidates, so that no keyword has all the first places.

    A keyword loses up to half its say each time that a candidate is taken on its account.
    """
    say, waiting, order = np.ones(len(parts)), np.ones(parts.shape[1], bool), []
    for _ in range(len(waiting)):
        best = int(np.where(waiting, say @ parts, -1).argmax())
        say *= 1 - parts[:, best] / parts[:, best].sum() / 2
        waiting[best] = False
        order.append(best)
    return order
