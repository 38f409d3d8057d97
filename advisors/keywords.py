"""Keywords: terms of the vocabulary, and any other phrase that papers use."""

import re
from difflib import get_close_matches
from typing import NamedTuple

import numpy as np
from django.utils.text import Truncator

from advisors.atlas import Atlas
from common.errors import Refusal
from papers.text import one_line
from ranking.blending import best_rows
from ranking.documents import Document
from ranking.folding import category_name
from ranking.people import expertise
from ranking.people.graph import Graph
from ranking.people.keywords import as_keywords, distinct_columns
from ranking.sparse import entries
from ranking.words import Kind, read, term_name

MAX_KEYWORD_LENGTH = 100
LONGEST_PHRASE = 4  # words, within a plain query
STRAY_PAPERS = 10  # so few may have the same slip of the pen as the reader


class Keyword(NamedTuple):
    name: str
    label: str


class Misspelt(Refusal):
    def __init__(self, text: str, meant: str) -> None:
        self.cause, self.meant = f"“{text}” is not a keyword here.", meant
        super().__init__(f"{self.cause} Did you mean “{meant}”?")


def keyword_at(graph: Graph, column: int) -> Keyword:
    return Keyword(graph.terms.names[column], graph.terms.labels[column])


def find_keyword(atlas: Atlas, text: str) -> Keyword:
    text = one_line(text)
    if not text:
        raise Refusal("Type a keyword first.")
    if len(text) > MAX_KEYWORD_LENGTH:
        raise Refusal(f"A keyword can have at most {MAX_KEYWORD_LENGTH} characters.")
    keyword = _known(atlas, text)
    if keyword and not _is_stray(atlas, keyword):
        return keyword
    if (meant := respelled(atlas.graph, text)) and term_name(meant) != term_name(text):
        raise Misspelt(text, meant)
    if keyword:
        return keyword
    raise Refusal(f"No paper here is about “{Truncator(text).chars(60)}”. Try other words for it.")


def papers_using(atlas: Atlas, keyword: Keyword, loosely: bool = True) -> tuple[np.ndarray, ...]:
    """Their rows and weights. A phrase that no paper has may `loosely` match by its words."""
    if (column := atlas.graph.terms.column(keyword.name)) is not None:
        return expertise.papers_using(atlas.index, column)
    categories = atlas.index.spaces["categories"]
    if (column := categories.column(category_name(keyword.label))) is not None:
        rows = entries(categories.by_column.T, column)[0]
        rows = rows[:: len(rows) // expertise.TEXT_PAPERS + 1]
        return rows, np.ones(len(rows), np.float32)
    words = " ".join(re.findall(r"\w[\w+#]*", keyword.label))
    rows = _found(atlas, f'"{words}"') if words else np.zeros(0, np.intp)
    if loosely and " " in words and not len(rows):
        rows = _found(atlas, words)
    return rows, 1 / np.log2(np.arange(len(rows), dtype=np.float32) + 4)


def keywords_of_text(atlas: Atlas, text: str, count: int) -> dict[Keyword, float]:
    """The strongest topics of an abstract."""
    graph = atlas.graph
    vectors = atlas.index.vectorise([Document(0, "", text)])["terms"]
    return strongest(graph, as_keywords(atlas.index, graph.topical, vectors).toarray()[0], count)


def strongest(graph: Graph, strengths: np.ndarray, count: int) -> dict[Keyword, float]:
    """Of a value for each term, the largest that do not overlap."""
    best = best_rows(strengths, 5 * count)
    columns = distinct_columns(graph.terms, best[strengths[best] > 0], count)
    return {keyword_at(graph, column): float(strengths[column]) for column in columns}


def keywords_of_query(atlas: Atlas, query: str) -> list[Keyword]:
    """Cuts a plain query into the longest phrases that papers use, and drops what is left."""
    found = []
    for part in re.split(r"[,;\"“”]", query):
        words = part.split()
        while words:
            runs = (words[:size] for size in range(min(LONGEST_PHRASE, len(words)), 0, -1))
            known = ((run, _topic(atlas, run)) for run in runs)
            run, keyword = next((each for each in known if each[1]), (words[:1], None))
            found += [keyword] if keyword else []
            del words[: len(run)]
    return list(dict.fromkeys(found))


def _topic(atlas: Atlas, words: list[str]) -> Keyword | None:
    is_ragged = any(read(word)[1] == Kind.FUNCTION for word in (words[0], words[-1]))
    return None if is_ragged else _known(atlas, " ".join(words), loosely=False)


def _known(atlas: Atlas, text: str, loosely: bool = True) -> Keyword | None:
    if (column := atlas.graph.terms.find(text)) is not None:
        return keyword_at(atlas.graph, column)
    if all(read(word)[1] == Kind.FUNCTION for word in text.split()):
        return None
    name = term_name(text)
    keyword = Keyword(name, atlas.graph.phrases.get(name, text))
    return keyword if name and len(papers_using(atlas, keyword, loosely)[0]) else None


def _is_stray(atlas: Atlas, keyword: Keyword) -> bool:
    """It has a word that no term has, and few papers use it."""
    is_odd = any(
        read(word)[1] == Kind.CONTENT and not len(atlas.graph.terms.beginning_with(word)[0])
        for word in keyword.name.split()
    )
    return is_odd and len(papers_using(atlas, keyword)[0]) <= STRAY_PAPERS


def respelled(graph: Graph, text: str, unfinished: bool = False) -> str:
    """The label of the keyword, if any, that `text` misspells or is a misspelt start of."""
    name = term_name(text)
    if len(name) < 6:
        return ""
    columns, first = graph.terms.beginning_with(name[:2])
    columns = columns[first]
    columns = columns[np.argsort(graph.terms.frequency[columns])].tolist()  # the commonest wins
    labels = {n: label for n, label in graph.phrases.items() if n.startswith(name[:2])}
    labels |= {graph.terms.names[column]: graph.terms.labels[column] for column in columns}
    if unfinished:
        labels = {each[: len(name)]: label for each, label in labels.items()}
    close = get_close_matches(name, labels, 1, 0.85 if unfinished else 0.92)
    return labels[close[0]] if close else ""


def _found(atlas: Atlas, query: str) -> np.ndarray:
    def search() -> np.ndarray:
        papers = atlas.corpus.search(query, user=None, limit=expertise.TEXT_PAPERS // 2).papers
        return atlas.index.rows([paper.pk for paper in papers])

    return atlas.remembered(("search", query), search)
