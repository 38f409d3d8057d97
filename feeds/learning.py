"""A revision's model: learning it from rated papers, and reading it back as a `Scorer`.

The model is JSON. "features" has the weights of terms, authors and categories; "meaning" and
"community" are there when those sources had anything to go by.
"""

from collections.abc import Sequence
from typing import Any

from django.conf import settings

from feeds.community import shared_saves
from papers import meaning
from papers.corpus import Corpus
from ranking.community import CommunityModel, learn_community
from ranking.index import Index
from ranking.learning import FeedModel, learn
from ranking.meaning import MeaningModel, candidates, learn_meaning
from ranking.paper_sources import Community, Meaning, PaperSource
from ranking.scoring import Scorer
from ranking.steering import Steering

Model = dict[str, Any]
# With more of its candidates missing than this, meaning is learned again once they are embedded.
MISSING_SHARE = 0.2


def learn_features(corpus: Corpus, liked: Sequence[int], disliked: Sequence[int]) -> FeedModel:
    return learn(corpus.index, corpus.vectors(liked), corpus.vectors(disliked))


def learn_model(
    corpus: Corpus,
    owner_id: int,
    liked: Sequence[int],
    disliked: Sequence[int],
    features: FeedModel | None = None,
) -> Model:
    """Given `features`, only the other sources are learned."""
    features = features or learn_features(corpus, liked, disliked)
    model: Model = {"features": vars(features)}
    if corpus.frozen:  # embeddings and other readers' saves would go on changing under a study
        return model
    scorer, saves = Scorer(corpus.index, features), shared_saves()
    if len(saves.keys):
        scores = scorer.learned_term_scores
        if shared := learn_community(corpus.index, saves, scores, liked, disliked, reader=owner_id):
            model["community"] = vars(shared)
    if meaning.is_on():
        model |= _learn_meaning(corpus, scorer, liked, disliked)
    return model


def _learn_meaning(
    corpus: Corpus, scorer: Scorer, liked: Sequence[int], disliked: Sequence[int]
) -> Model:
    store, scores = meaning.embeddings(), scorer.learned_term_scores
    terms = corpus.vectors(liked)["terms"]
    if not (learned := learn_meaning(corpus.index, store, scores, liked, terms, disliked)):
        return {}
    wanted = candidates(corpus.index, scores, liked)
    settled = len(store.missing(wanted)) <= MISSING_SHARE * len(wanted)
    return {"meaning": vars(learned), "encoder": settings.MEANING_MODEL, "settled": settled}


def awaits_embeddings(model: Model) -> bool:
    return not model.get("settled") or model["encoder"] != settings.MEANING_MODEL


def scorer_for(index: Index, model: Model, steering: Steering) -> Scorer:
    sources: dict[str, PaperSource] = {}
    if "meaning" in model and model["encoder"] == settings.MEANING_MODEL and meaning.is_on():
        sources["meaning"] = Meaning(MeaningModel(**model["meaning"]), meaning.embeddings())
    if "community" in model:
        sources["community"] = Community(CommunityModel(**model["community"]))
    return Scorer(index, FeedModel(**model["features"]), steering, sources)
