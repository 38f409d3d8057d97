"""The keywords that complete what a reader has typed."""

import numpy as np

from advisors.atlas import Atlas
from advisors.keywords import MAX_KEYWORD_LENGTH, Keyword, keyword_at, respelled
from ranking.people.graph import Graph
from ranking.words import term_name

SUGGESTIONS = 8


LONG_SUGGESTIONS = 2  # of the phrases that are no terms, while terms can fill the list


def suggestions(atlas: Atlas, typed: str, holders: np.ndarray) -> list[Keyword]:
    """The closest term, however broad, then the matches that the most researchers have."""
    graph, typed = atlas.graph, typed[:MAX_KEYWORD_LENGTH]
    found = _completions(graph, typed, holders)
    if not found and (meant := respelled(graph, typed, unfinished=True)):
        found = _completions(graph, meant, holders)
    words = typed.split()
    if not found and len(words) > 1:  # "tiny language m" is on its way to a known term
        return suggestions(atlas, " ".join(words[1:]), holders)
    return found


def _completions(graph: Graph, typed: str, holders: np.ndarray) -> list[Keyword]:
    start, terms = term_name(typed), _terms_for(graph, typed, holders)
    long = [Keyword(*each) for each in graph.phrases.items() if start and each[0].startswith(start)]
    # Once its first word is typed a phrase leads, but for a term that it begins with.
    begun = [each for each in long if len(each.name.split()[0]) <= len(start)][:LONG_SUGGESTIONS]
    ahead = [t for t in terms[:1] if any(each.name.startswith(t.name) for each in begun)]
    ahead += [t for t in terms[:1] if t.name == start]
    return list(dict.fromkeys(ahead + begun + terms + long))[:SUGGESTIONS]


def _terms_for(graph: Graph, typed: str, holders: np.ndarray) -> list[Keyword]:
    columns = graph.terms.search(typed)
    held = columns[holders[columns] > 0]
    best = held[np.argsort(-holders[held], kind="stable")[:SUGGESTIONS]].tolist()
    # The very term leads, unless it is so rare that it is more likely unfinished: "quant".
    frequency = graph.terms.frequency[columns[:2]]
    leading = columns[:2][10 * frequency >= frequency.max(initial=0)][:1].tolist()
    chosen = dict.fromkeys(leading + (best or columns.tolist()))
    return [keyword_at(graph, column) for column in list(chosen)[:SUGGESTIONS]]
