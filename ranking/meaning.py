"""The meaning part of a score: how much nearer a paper is to the likes than its terms predict.

So 0 is neutral, and is what a paper gets until it is embedded. Throughout, `term_scores` are
those of the learned term weights before any annotation, so that meaning never undoes one.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ranking.blending import best_rows
from ranking.embeddings import Embeddings, Keys
from ranking.index import Index
from ranking.sparse import unit
from ranking.steering import TOP_SLIDER
from ranking.topics import split_topics

DEFAULT_SLIDER = 5
CANDIDATES = 300  # a feed's best papers, which are embedded first
COMPARED = 2_000  # papers further down a feed have no meaning part, which bounds its cost
FEWEST_EMBEDDED = 10
NEAREST = 15
OUTSKIRTS = 100
WORTH = 2.0  # of similarity against the term score at the default slider, each in its own spread


@dataclass(frozen=True)
class MeaningModel:
    """Plain JSON values, stored in a revision. The lists have an entry a topic."""

    directions: list[list[float]]
    intercepts: list[float]
    slope: float
    floor: float  # the lowest term score that has a part
    scale: float

    def parts(self, embeddings: Embeddings, keys: Keys, term_scores: np.ndarray) -> np.ndarray:
        """Each paper's raw part, which the score multiplies by slider/10 x `scale`."""
        parts = np.zeros(len(term_scores), np.float32)
        rows = np.flatnonzero(term_scores >= self.floor)
        rows, vectors = _embedded(embeddings, rows, np.asarray(keys)[rows])
        if len(rows) and vectors.shape[1] == len(self.directions[0]):
            similarity, topic = _nearest_topic(vectors, np.array(self.directions, np.float32))
            predicted = np.array(self.intercepts)[topic] + self.slope * term_scores[rows]
            parts[rows] = similarity - predicted
        return parts


def learn_meaning(
    index: Index,
    embeddings: Embeddings,
    term_scores: np.ndarray,
    liked: Keys,
    liked_terms: csr_array,
    disliked: Keys = (),
) -> MeaningModel | None:
    """None until a like and some of the feed's best papers are embedded.

    `liked_terms` has a row for each of the keys `liked`.
    """
    order = np.argsort(liked)
    order, likes = _embedded(embeddings, order, np.asarray(liked)[order])
    best = best_rows(term_scores, COMPARED)
    best = best[(term_scores[best] > 0) & ~np.isin(index.keys[best], np.r_[liked, disliked])]
    rows, vectors = _embedded(embeddings, best, index.keys[best])
    if not len(likes) or len(rows) < FEWEST_EMBEDDED:
        return None

    topics = split_topics(liked_terms[order])
    _, topic = _nearest_topic(vectors, unit(np.array([likes[t].mean(axis=0) for t in topics])))
    directions = np.array([_direction(likes[t], vectors[topic == n]) for n, t in enumerate(topics)])
    directions = directions.astype(float).round(4)

    similarity, topic = _nearest_topic(vectors, directions)
    scores, members = term_scores[rows].astype(float), topic[:, None] == np.arange(len(topics))
    if similarity.std() < 1e-3:
        return None
    slope = max(float(np.linalg.lstsq(np.c_[members, scores], similarity)[0][-1]), 0.0)
    surplus = similarity - slope * scores
    intercepts = [float((surplus[m] if m.any() else surplus).mean()) for m in members.T]
    # With this factor, embedded papers stand in the order of term score + blend x similarity.
    blend = WORTH * term_scores[best[:CANDIDATES]].std() / similarity.std()
    scale = float(blend / (1 + blend * slope)) * TOP_SLIDER / DEFAULT_SLIDER
    if scale * slope > 1:  # or at the highest slider a better term score would count against
        scale = 1 / slope
    return MeaningModel(directions.tolist(), intercepts, slope, float(term_scores[best[-1]]), scale)


def candidates(index: Index, scores: np.ndarray, liked: Keys) -> list[int]:
    """The keys that a feed wants embedded, most wanted first."""
    best = index.keys[best_rows(scores, CANDIDATES)]
    return list(dict.fromkeys([*map(int, liked), *best.tolist()]))


def closest_likes(embeddings: Embeddings, keys: Keys, liked: Keys) -> list[int | None]:
    """For each paper, the key of the like that it resembles most; None if it is not embedded."""
    liked_keys, likes = _embedded(embeddings, np.sort(liked), np.sort(liked))
    return [
        int(liked_keys[(likes @ vector).argmax()]) if len(likes) and vector.any() else None
        for vector in embeddings.vectors(keys)
    ]


def _direction(likes: np.ndarray, papers: np.ndarray) -> np.ndarray:
    """The likes' mean, drawn towards their best `papers` and away from the rest, as terms are."""
    direction = likes.mean(axis=0)
    if len(papers) > OUTSKIRTS:
        pull = papers[:NEAREST].mean(axis=0) - papers[OUTSKIRTS:].mean(axis=0)
        direction = direction + pull / np.sqrt(len(likes))
    return unit(direction)


def _nearest_topic(vectors: np.ndarray, directions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    cosines = vectors @ directions.T
    return cosines.max(axis=1), cosines.argmax(axis=1)


def _embedded(
    embeddings: Embeddings, labels: np.ndarray, keys: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The labels of those keys that are embedded, and their vectors."""
    vectors = embeddings.vectors(keys)
    held = vectors.any(axis=1)
    return (labels, vectors) if held.all() else (labels[held], vectors[held])
