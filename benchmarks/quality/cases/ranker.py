"""Whypaper's own ranking code, called as a refresh calls it, on an index whose keys are rows."""

from collections.abc import Sequence

import numpy as np

from ranking import meaning
from ranking.blending import LEFT_OUT, best_rows
from ranking.documents import Document
from ranking.embeddings import Embeddings, Keys
from ranking.encoder import Encoder
from ranking.index import Index
from ranking.learning import learn
from ranking.scoring import Scorer
from ranking.steering import TOP_SLIDER, Steering, slider_handles

NONE = np.empty(0, int)
TERMS_ALONE = slider_handles({"authors": 0, "categories": 0})


class Feed:
    def __init__(self, index: Index, liked: np.ndarray, disliked: np.ndarray = NONE) -> None:
        self.index, self.liked, self.disliked = index, liked, disliked
        self.model = learn(index, index.vectors_at(liked), index.vectors_at(disliked))

    def scores(self, steering: Steering | None = None) -> np.ndarray:
        return Scorer(self.index, self.model, steering).scores

    def ranking(self, scores: np.ndarray, window: range, count: int = 500) -> np.ndarray:
        """The best unrated rows of the window."""
        return best_rows(self.listed(scores, window), count)

    def listed(self, scores: np.ndarray, window: range) -> np.ndarray:
        listed = np.full_like(scores, LEFT_OUT)
        listed[window.start : window.stop] = scores[window.start : window.stop]
        listed[self.liked] = listed[self.disliked] = LEFT_OUT
        return listed


class FeedEmbeddings(Embeddings):
    """Shows one feed only its own candidates, so that it gains nothing from other test cases."""

    def __init__(self, embeddings: Embeddings, visible: Keys) -> None:
        super().__init__(embeddings.path)
        self.visible = visible

    def vectors(self, keys: Keys) -> np.ndarray:
        return super().vectors(keys) * np.isin(keys, self.visible)[:, None]


class Meaning:
    """Embeds a feed's candidates, as the background job does, and adds the meaning part."""

    def __init__(self, encoder: Encoder, store: Embeddings, documents: Sequence[Document]) -> None:
        self.encoder, self.store, self.documents = encoder, store, documents

    def scores(self, feed: Feed, window: range, steering: Steering | None = None) -> np.ndarray:
        index, scores, terms = feed.index, feed.scores(steering), feed.scores(TERMS_ALONE)
        wanted = meaning.candidates(index, feed.listed(scores, window), feed.liked)
        missing = self.store.missing(wanted)
        self.store.write(missing, self.encoder.embed(self.documents[key] for key in missing))
        seen = FeedEmbeddings(self.store, wanted)
        liked_terms = index.vectors_at(feed.liked)["terms"]
        model = meaning.learn_meaning(index, seen, terms, feed.liked, liked_terms, feed.disliked)
        if model is None:
            return scores
        factor = meaning.DEFAULT_SLIDER / TOP_SLIDER * model.scale
        return scores + factor * model.parts(seen, index.keys, terms)
