"""The community part of a score: what other readers saved together with a feed's papers.

Only a paper, or a pair of papers, that at least three other readers saved has any effect.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, diags_array

from ranking.blending import best_rows
from ranking.embeddings import Keys
from ranking.index import Index
from ranking.steering import TOP_SLIDER

DEFAULT_SLIDER = 5
FEWEST_READERS = 3
MOST_PAPERS = 500
USUAL_LIBRARY = 20  # shared papers; a pair in a larger library says less, and in a smaller one more
IMAGINED_READERS = 5  # added to a paper's savers, so that a few do not speak for all
FEW_LIKES = 4  # fewer likes than this make the part weaker, not each like stronger
PAGE = 20
NEAREST = 30

# The worth of each kind of evidence, in first-page term scores; set on CiteULike.
WITH_LIKES = 20.0
WITH_NEAREST = 5.0
POPULARITY = 0.2


class Saves:
    """Who saved what, from two columns: a reader's number and a paper's key. Repeats count once."""

    def __init__(self, readers: Keys, keys: Keys) -> None:
        self.readers, rows = np.unique(np.asarray(readers, np.int64), return_inverse=True)
        self.keys, columns = np.unique(np.asarray(keys, np.int64), return_inverse=True)
        shape = (len(self.readers), len(self.keys))
        self.by_reader = csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape)
        self.by_reader.data[:] = 1
        self.by_paper = self.by_reader.T.tocsr()


@dataclass(frozen=True)
class CommunityModel:
    """Plain JSON values, stored in a revision. The lists have an entry a paper, by rising key."""

    keys: list[int]
    values: list[float]
    saved_with: list[int | None]  # the like that it was most saved with, if with any
    scale: float

    def parts(self, keys: np.ndarray) -> np.ndarray:
        """The raw part of each ascending key, which the score multiplies by slider/10 x `scale`."""
        parts = np.zeros(len(keys), np.float32)
        places = np.searchsorted(keys, self.keys)
        found = np.searchsorted(keys, self.keys, "right") > places
        parts[places[found]] = np.array(self.values)[found]
        return parts


def learn_community(
    index: Index,
    saves: Saves,
    term_scores: np.ndarray,
    liked: Keys,
    disliked: Keys = (),
    *,
    reader: int | None = None,
) -> CommunityModel | None:
    """None if the others share nothing that bears on the feed. `reader` is its owner.

    `term_scores` are those of the learned term weights, for each row of the index.
    """
    others = (saves.readers != reader).astype(np.float32)
    savers = saves.by_paper @ others
    shared = np.flatnonzero(savers >= FEWEST_READERS)
    rated = np.r_[liked, disliked].astype(np.int64)
    listed = shared[(index.rows(saves.keys[shared]) >= 0) & ~np.isin(saves.keys[shared], rated)]
    if not len(listed) or not len(liked):
        return None

    sizes = saves.by_reader @ (savers >= FEWEST_READERS)
    say = np.sqrt(USUAL_LIBRARY / np.maximum(sizes, 1))

    def together(papers: np.ndarray) -> csr_array:
        """For each of the papers, about the share of its savers who saved each listed one."""
        whose = saves.by_paper[papers] @ diags_array(others)
        often = (whose @ saves.by_reader)[:, listed] >= FEWEST_READERS
        weighted = (whose @ diags_array(say) @ saves.by_reader)[:, listed] * often
        return diags_array(1 / (savers[papers] + IMAGINED_READERS)) @ weighted

    level = _first_page_score(term_scores, index.rows(rated))
    terms = np.maximum(term_scores[index.rows(saves.keys[listed])], 0) / level
    likes = shared[np.isin(saves.keys[shared], liked)]
    with_likes = together(likes)
    values = WITH_LIKES * with_likes.sum(axis=0) / max(len(set(liked)), FEW_LIKES)
    values += POPULARITY * terms * np.log(savers[listed] / (FEWEST_READERS - 1))
    # A second step, from the feed's best papers, reaches on where few have saved its likes.
    nearest = best_rows(terms + values, NEAREST)
    strengths = (terms + values)[nearest]
    values += WITH_NEAREST * (strengths / max(strengths.sum(), PAGE)) @ together(listed[nearest])

    kept = np.sort(best_rows(values, MOST_PAPERS))
    kept = kept[values[kept].round(4) > 0]
    if not len(kept):
        return None
    pairs = with_likes[:, kept]
    saved_with: list[int | None] = [None] * len(kept)
    if pairs.nnz:
        closest = saves.keys[likes[pairs.argmax(axis=0)]].tolist()
        saved_with = [k if n else None for k, n in zip(closest, pairs.sum(axis=0), strict=True)]
    return CommunityModel(
        saves.keys[listed[kept]].tolist(),
        values[kept].round(4).tolist(),
        saved_with,
        level * TOP_SLIDER / DEFAULT_SLIDER,
    )


def _first_page_score(term_scores: np.ndarray, rated_rows: np.ndarray) -> float:
    scores = np.maximum(term_scores, 0)
    scores[rated_rows[rated_rows >= 0]] = 0
    return float(scores[best_rows(scores, PAGE)].mean()) or 1.0
