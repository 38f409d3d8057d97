"""How close a researcher's papers are to a text: the similarity that each slider multiplies."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ranking.documents import Document
from ranking.index import Index
from ranking.sparse import entries, in_parts, scaled_rows, squared_lengths, unit

# A researcher is scaled as if they had this many further papers, on other things. Otherwise one
# paper on the topic out of three would beat eight out of twenty.
UNSEEN_PAPERS = 12
# A paper with more authors than this says less about each of them.
SMALL_TEAM = 8
TEXT_PAPERS, TEXT_TERMS = 300, 60
USUAL_WEIGHT = 6  # a term that is this many times as common as usual counts half
# Cosines of meaning spread about twice as widely as those of terms, so this weighs the two alike.
MEANING_SHARE = 1 / 3


class Text(NamedTuple):
    """A unit vector over the index's terms, and one of meaning if there is any."""

    columns: np.ndarray
    values: np.ndarray
    meaning: np.ndarray | None = None

    @classmethod
    def of(cls, columns: np.ndarray, values: np.ndarray) -> Text:
        largest = np.argsort(-values, kind="stable")[:TEXT_TERMS]
        return cls(columns[largest], unit(values[largest]))


def text_of(index: Index, title: str, body: str) -> Text:
    vector = index.vectorise([Document(0, title, body)])["terms"]
    return Text.of(vector.indices, vector.data)


def text_of_papers(index: Index, rows: np.ndarray, weights: np.ndarray, usual: np.ndarray) -> Text:
    """What sets them apart from `usual`, the mean paper.

    Otherwise a broad keyword would stand for whatever most papers are about.
    """
    mean = weights @ index.spaces["terms"].by_row[rows] / max(weights.sum(), 1e-12)
    apart = mean * mean / (mean + USUAL_WEIGHT * usual).clip(1e-12)
    columns = np.flatnonzero(apart)
    return Text.of(columns, apart[columns])


def papers_using(index: Index, column: int) -> tuple[np.ndarray, np.ndarray]:
    """The rows of the papers that make most of a term, and its value in each."""
    rows, values = entries(index.spaces["terms"].by_column.T, column)
    if len(rows) <= TEXT_PAPERS:
        return rows, values
    most = np.argpartition(values, -TEXT_PAPERS)[-TEXT_PAPERS:]
    return rows[most], values[most]


def credited(index: Index, written: csr_array) -> csr_array:
    """People by papers, with each paper counting less the longer its list of authors."""
    team = np.diff(index.spaces["authors"].by_row.indptr)[written.indices]
    credit = np.minimum(SMALL_TEAM / team, 1).astype(np.float32)
    return csr_array((credit, written.indices, written.indptr), written.shape)


def bodies_of_work(index: Index, credit: csr_array) -> csr_array:
    """Weights that turn papers' products with a text into each person's cosine with it."""
    terms = index.spaces["terms"].by_row
    squares = np.concatenate([squared_lengths(part @ terms) for part in in_parts(credit)])
    return scaled_rows(credit, 1 / np.sqrt(squares + UNSEEN_PAPERS))


def meanings_of_work(credit: csr_array, vectors: np.ndarray) -> np.ndarray:
    """A row a person, padded in the same way. `vectors` has a unit row a column of `credit`."""
    total = credit @ vectors
    return total / np.sqrt((total**2).sum(1, keepdims=True) + UNSEEN_PAPERS)


def similarity(
    index: Index, bodies: csr_array, meanings: np.ndarray | None, text: Text
) -> np.ndarray:
    """From 0 to 1, for each person."""
    by_terms = bodies @ index.spaces["terms"].dot(text.columns, text.values)
    if meanings is None or text.meaning is None:
        return by_terms
    return (1 - MEANING_SHARE) * by_terms + MEANING_SHARE * (meanings @ text.meaning).clip(0)


def centred(vectors: np.ndarray, centre: np.ndarray) -> np.ndarray:
    """Unit rows without what all papers share, so that unrelated ones have a cosine near 0."""
    return unit((vectors - centre) * vectors.any(axis=1, keepdims=True))
