"""The sources that judge a paper as a whole, and so give it one part each."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ranking import community, meaning
from ranking.embeddings import Embeddings

if TYPE_CHECKING:
    from ranking.scoring import Scorer

DEFAULT_SLIDERS = {"meaning": meaning.DEFAULT_SLIDER, "community": community.DEFAULT_SLIDER}


@dataclass(frozen=True)
class Meaning:
    model: meaning.MeaningModel
    embeddings: Embeddings

    def parts(self, scorer: Scorer) -> np.ndarray:
        return self.model.parts(self.embeddings, scorer.index.keys, scorer.learned_term_scores)


@dataclass(frozen=True)
class Community:
    model: community.CommunityModel

    def parts(self, scorer: Scorer) -> np.ndarray:
        return self.model.parts(scorer.index.keys)


PaperSource = Meaning | Community
