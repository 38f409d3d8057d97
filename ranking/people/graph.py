"""The graph of researchers, keywords, co-authors and categories: one immutable, mapped folder."""

from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from ranking.embeddings import Embeddings
from ranking.folding import author_name
from ranking.index import DamagedIndex, Index
from ranking.people import expertise, finding, keywords, namesakes
from ranking.people.building import FORMAT
from ranking.people.expertise import Text
from ranking.sparse import entries, parts_in, unit
from ranking.storage import open_folder

# Names a person in any graph: the names that they wrote under, each with those papers' works.
Bylines = Mapping[str, Iterable[int]]

FIELD_SHARE = 1 / 3  # of a researcher's papers, that puts them in a category


def authorships_of(index: Index, bylines: Bylines) -> list[int]:
    places = (
        namesakes.authorship(index, column, row)
        for name, works in bylines.items()
        if (column := index.spaces["authors"].column(name)) is not None
        for row in index.rows_of_works(list(works)).tolist()
    )
    return [place for place in places if place is not None]


class Graph:
    """People are numbers, of which those below `researchers` can be recommended."""

    def __init__(self, folder: Path, index: Index) -> None:
        self.folder, self.index = folder, index
        self.facts, arrays = open_folder(folder)
        if self.facts.get("graph_format") != FORMAT:
            raise DamagedIndex(f"Another version of Whypaper wrote the graph in {folder}.")
        self.terms, self.authors = index.spaces["terms"], index.spaces["authors"]
        self.people, self.topical = arrays["people"], arrays["topical"]
        self.holders = arrays["holders"]  # by term: how many researchers have it as an interest
        self._authorships, self._ends = arrays["authorships"], arrays["ends"]
        self._usual = arrays["usual"]
        self.phrases: dict[str, str] = self.facts.get("phrases", {})  # see `common_phrases`
        self.meanings, self._centre = arrays.get("meanings"), arrays.get("centre")
        self.researchers = len(arrays["bodies.indptr"]) - 1

        def matrix(name: str, rows: int, columns: int) -> csr_array:
            return csr_array(parts_in(arrays, name), (rows, columns))

        self.bodies = matrix("bodies", self.researchers, len(index))
        self.interests = matrix("interests", self.researchers, len(self.topical))
        self.co_authors = matrix("co_authors", self.researchers, self.researchers)

    def papers(self, person: int) -> np.ndarray:
        """Rows of the index, latest first."""
        return self.authors.by_column.indices[self._places(person)]

    def label(self, person: int) -> str:
        return self.authors.labels[Counter(self._names(person)).most_common(1)[0][0]]

    def bylines(self, person: int) -> dict[str, list[int]]:
        """Latest first."""
        bylines: dict[int, list[int]] = {}
        works = self.index.works[self.papers(person)].tolist()
        for name, work in zip(self._names(person), works, strict=True):
            bylines.setdefault(name, []).append(work)
        return {self.authors.names[name]: works for name, works in bylines.items()}

    def person(self, bylines: Bylines) -> int | None:
        """Whoever now has most of these authorships."""
        people = Counter(self.people[authorships_of(self.index, bylines)].tolist())
        return people.most_common(1)[0][0] if people else None

    def bearers(self, name: str) -> list[int]:
        """Everyone of that name, those with most papers first."""
        if (column := self.authors.column(author_name(name))) is None:
            return []
        start, end = self.authors.by_column.indptr[column : column + 2]
        return [person for person, _ in Counter(self.people[start:end].tolist()).most_common()]

    def find(
        self, name: str, co_authors: Iterable[str] = (), text: str = "", is_keywords: bool = False
    ) -> int | None:
        """The only researcher of that name, or the one who fits. None if it is unclear."""
        bearers = [person for person in self.bearers(name) if person < self.researchers]
        if len(bearers) < 2:
            return next(iter(bearers), None)
        column, papers = self._names(bearers[0])[0], [self.papers(each) for each in bearers]
        meant = finding.best_fit(self.index, column, papers, co_authors, text, is_keywords)
        return None if meant is None else bearers[meant]

    def interests_of(self, researcher: int, count: int) -> list[int]:
        return keywords.distinct_columns(self.terms, entries(self.interests, researcher)[0], count)

    def in_categories(self, names: Iterable[str]) -> np.ndarray:
        """For each researcher, whether a good part of their latest papers is in any of them."""
        inside = np.logical_or.reduce([self.index.in_category(name) for name in names])
        return self.bodies @ inside.astype(np.float32) >= (FIELD_SHARE - 1e-4) * self.bodies.sum(1)

    def text_of_papers(self, rows: np.ndarray, weights: np.ndarray) -> Text:
        return expertise.text_of_papers(self.index, rows, weights, self._usual)

    def with_meaning(self, text: Text, rows: np.ndarray, embeddings: Embeddings) -> Text:
        """Gives a text the meaning that these papers share, if the graph knows meaning."""
        if self._centre is None:
            return text
        vectors = embeddings.vectors(self.index.keys[rows])
        if vectors.shape[1] != len(self._centre) or not vectors.any():
            return text
        shared = expertise.centred(vectors, self._centre).sum(0)
        return text._replace(meaning=unit(shared))

    def similarity(self, text: Text) -> np.ndarray:
        return expertise.similarity(self.index, self.bodies, self.meanings, text)

    def _places(self, person: int) -> np.ndarray:
        return self._authorships[self._ends[person] : self._ends[person + 1]]

    def _names(self, person: int) -> list[int]:
        ends = self.authors.by_column.indptr
        return (ends.searchsorted(self._places(person).astype(ends.dtype), "right") - 1).tolist()
