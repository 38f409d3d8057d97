"""Keywords: terms of the vocabulary, and any other phrase that papers use."""

import re
from typing import NamedTuple

import numpy as np
from django.utils.text import Truncator

from advisors.atlas import Atlas
from common.errors import Refusal
from papers.text import one_line
from ranking.blending import best_rows
from ranking.documents import Document
from ranking.people import expertise
from ranking.people.graph import Graph
from ranking.people.keywords import as_keywords, distinct_columns
from ranking.words import Kind, read, term_name

MAX_KEYWORD_LENGTH = 100
SUGGESTIONS = 8
LONGEST_PHRASE = 4  # words, within a plain query


class Keyword(NamedTuple):
    name: str
    label: str


def keyword_at(graph: Graph, column: int) -> Keyword:
    return Keyword(graph.terms.names[column], graph.terms.labels[column])


def find_keyword(atlas: Atlas, text: str) -> Keyword:
    text = one_line(text)
    if not text:
        raise Refusal("Type a keyword first.")
    if len(text) > MAX_KEYWORD_LENGTH:
        raise Refusal(f"A keyword can have at most {MAX_KEYWORD_LENGTH} characters.")
    if keyword := _known(atlas, text):
        return keyword
    raise Refusal(f"No paper here is about “{Truncator(text).chars(60)}”. Try other words for it.")


def papers_using(atlas: Atlas, keyword: Keyword, loosely: bool = True) -> tuple[np.ndarray, ...]:
    """Their rows and weights. A phrase that no paper has may `loosely` match by its words."""
    if (column := atlas.graph.terms.column(keyword.name)) is not None:
        return expertise.papers_using(atlas.index, column)
    words = " ".join(re.findall(r"\w[\w+#]*", keyword.label))
    rows = _found(atlas, f'"{words}"') if words else np.zeros(0, np.intp)
    if loosely and " " in words and not len(rows):
        rows = _found(atlas, words)
    return rows, 1 / np.log2(np.arange(len(rows), dtype=np.float32) + 4)


def suggestions(atlas: Atlas, typed: str, holders: np.ndarray) -> list[Keyword]:
    """The closest term, however broad, then the matches that the most researchers have."""
    graph, typed = atlas.graph, typed[:MAX_KEYWORD_LENGTH]
    columns = graph.terms.search(typed)
    words = typed.split()
    if not len(columns) and len(words) > 1:  # "large language m" is on its way to a known term
        return suggestions(atlas, " ".join(words[1:]), holders)
    held = columns[holders[columns] > 0]
    best = held[np.argsort(-holders[held], kind="stable")[:SUGGESTIONS]].tolist()
    # The very term leads, unless it is so rare that it is more likely unfinished: "quant".
    frequency = graph.terms.frequency[columns[:2]]
    leading = columns[:2][10 * frequency >= frequency.max(initial=0)][:1].tolist()
    chosen = dict.fromkeys(leading + (best or columns.tolist()))
    return [keyword_at(graph, column) for column in list(chosen)[:SUGGESTIONS]]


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
    keyword = Keyword(term_name(text), text)
    return keyword if keyword.name and len(papers_using(atlas, keyword, loosely)[0]) else None


def _found(atlas: Atlas, query: str) -> np.ndarray:
    def search() -> np.ndarray:
        papers = atlas.corpus.search(query, user=None, limit=expertise.TEXT_PAPERS // 2).papers
        return atlas.index.rows([paper.pk for paper in papers])

    return atlas.remembered(("search", query), search)
