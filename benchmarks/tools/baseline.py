"""The methods of two open peers, written afresh, for benchmarks to measure against."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from ranking.documents import Document

Rows = Sequence[int] | np.ndarray


class Baseline:
    """arxiv-sanity-lite's method: TF-IDF, and for each ranking an SVM of the likes against all.

    Papers are named by row: their place in the documents that it was built from.
    """

    def __init__(self, matrix: csr_matrix) -> None:
        self.matrix = matrix

    @classmethod
    def build(cls, documents: Iterable[Document], longest_term: int = 2) -> Baseline:
        vectoriser = TfidfVectorizer(
            strip_accents="unicode",
            stop_words="english",
            ngram_range=(1, longest_term),
            max_features=20_000,
            sublinear_tf=True,
            min_df=5,
            max_df=0.1,
        )
        texts = (" ".join([each.title, each.abstract, *each.authors]) for each in documents)
        return cls(vectoriser.fit_transform(texts))

    def scores(self, liked: Rows, disliked: Rows = ()) -> np.ndarray:
        """A score for every row. Dislikes change nothing: all but the likes are negative."""
        labels = np.zeros(self.matrix.shape[0])
        labels[np.asarray(liked)] = 1
        model = LinearSVC(C=0.01, tol=1e-6, class_weight="balanced", max_iter=10_000)
        return model.fit(self.matrix, labels).decision_function(self.matrix)

    def rank(self, liked: Rows, disliked: Rows = ()) -> np.ndarray:
        """Every row, best first."""
        return np.argsort(-self.scores(liked, disliked))


class ScholarInbox(Baseline):
    """Scholar Inbox's recipe on the same TF-IDF: logistic regression against random papers."""

    RANDOM_PAPERS = 5_000

    def scores(self, liked: Rows, disliked: Rows = ()) -> np.ndarray:
        rated = np.concatenate([liked, disliked]).astype(int)
        others = np.setdiff1d(np.arange(self.matrix.shape[0]), rated)
        random = np.random.default_rng(0).permutation(others)[: self.RANDOM_PAPERS]
        rows = np.concatenate([rated, random])
        model = LogisticRegression(alpha=10, class_weight="balanced", max_iter=1_000)
        model.fit(self.matrix[rows], np.arange(len(rows)) < len(liked))
        return model.decision_function(self.matrix)
