"""From a request to tantivy's queries.

Results come in tiers, best first. The early tiers look only at titles and authors, and for common
words they fill the page by themselves, so the many abstracts are counted but never scored.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from tantivy import FieldType, Occur, Query

from papers.fingerprints import fingerprint
from papers.search.schema import SCHEMA, literal_title_key, title_key
from papers.search.syntax import Category, Condition, Either, Period, Request, Words
from papers.search.words import IDEOGRAPH, hidden_completions, stem
from ranking.folding import category_name

HEADING = ("title", "authors")
ANYWHERE = ("text",)
# A shorter start of a word is completed in titles and authors only: it is in almost any abstract.
SHORT_PREFIX = 3
SHORT_PREFIX_IN_PHRASE = 5
_NUMBERED = re.compile(r"([a-z]{2,})([0-9]+)")
PHRASE_BOOST = 3.0
JOINED_BOOST = 0.2  # or the rare "incontext" would outscore "in-context" itself


class Tier(NamedTuple):
    query: Query
    by_date: bool = False


def term(field: str, value: str | int) -> Query:
    return Query.term_query(SCHEMA, field, value, index_option="freq")


def named(request: Request) -> Query | None:
    """The papers of which the whole text is the title or an identifier."""
    if not request.text:
        return None
    keys = [literal_title_key(request.text), fingerprint("url", request.text)]
    if request.wanted and not request.has_operators:
        keys.append(title_key(request.text))
    options = [term("key", key) for key in keys]
    match request.reference:
        case "id", paper_id if not request.text.isdecimal():  # a URL; see by_bare_id
            options.append(term("id", paper_id))
        case column, value:
            options.append(term("key", fingerprint(column, value)))
    return _all([_any(options), *map(_filter, request.bounds)])


def by_bare_id(request: Request) -> Query | None:
    """A number is a paper's own id only if no paper has it as a word, as with "360"."""
    if not (request.reference and request.reference[0] == "id"):
        return None
    return _all([term("id", request.reference[1]), *map(_filter, request.bounds)])


def everything(request: Request) -> Query:
    """All that the words and filters match."""
    if request.text and not (request.wanted or request.unwanted or request.has_operators):
        return Query.empty_query()  # nothing but punctuation
    return _matching(request, ANYWHERE, complete=True)


def tiers(request: Request) -> Iterator[Tier]:
    words = [each for condition in request.wanted for each in _words_in(condition)]
    if not words:
        yield Tier(everything(request), by_date=True)
        return
    # Where nothing tells the matches apart but the length of their author lists, newest is best.
    only_authors = all(each.field == "authors" for each in words)
    typed = [spelling for each in words for spelling in each.spellings]
    for complete in (False, True) if words[-1].unfinished else (False,):
        by_date = only_authors or (complete and len(typed) == 1)
        heading = _matching(request, HEADING, complete)
        if len(words) > 1 and not by_date:
            in_order = Words(tuple(typed), unfinished=words[-1].unfinished)
            bonus = Query.boost_query(_words(in_order, HEADING, complete), PHRASE_BOOST)
            heading = Query.boolean_query([(Occur.Must, heading), (Occur.Should, bonus)])
        yield Tier(heading, by_date)
        yield Tier(_matching(request, ANYWHERE, complete), by_date)


def _words_in(condition: Condition) -> list[Words]:
    if isinstance(condition, Either):
        return _words_in(condition.first) + _words_in(condition.second)
    return [condition] if isinstance(condition, Words) else []


def without(query: Query, excluded: Query) -> Query:
    return Query.boolean_query([(Occur.Must, query), (Occur.MustNot, excluded)])


def _matching(request: Request, fields: Sequence[str], complete: bool) -> Query:
    def query(condition: Condition, fields: Sequence[str]) -> Query:
        if isinstance(condition, Either):
            return _any([query(condition.first, fields), query(condition.second, fields)])
        if isinstance(condition, Words):
            return _any([_words(condition, fields, complete), *_other_spellings(condition, fields)])
        return _filter(condition)

    wanted = _all([query(each, fields) for each in (*request.wanted, *request.bounds)])
    if not request.unwanted:
        return wanted
    return without(wanted, _any(query(each, ANYWHERE) for each in request.unwanted))


def _filter(condition: Condition) -> Query:
    if isinstance(condition, Category):
        query = term("category", category_name(condition.name))
    else:
        assert isinstance(condition, Period)
        first, last = condition.since or date.min, condition.until or date.max
        if first > last:
            return Query.empty_query()
        query = Query.range_query(
            SCHEMA, "day", FieldType.Integer, first.toordinal(), last.toordinal()
        )
    return Query.const_score_query(query, 0)


def _words(words: Words, fields: Sequence[str], complete: bool) -> Query:
    fields = (words.field,) if words.field else fields
    options = [_whole(field, words.spellings) for field in fields]
    if fields == ANYWHERE and len(words.spellings) > 1:
        options.append(_whole("authors", words.spellings))  # which allows for a middle name
    if words.hyphenated:
        joined = _any(_whole(field, ["".join(words.spellings)]) for field in fields)
        options.append(Query.boost_query(joined, JOINED_BOOST))
    if complete and words.unfinished:
        short = SHORT_PREFIX if len(words.spellings) == 1 else SHORT_PREFIX_IN_PHRASE
        if fields == ANYWHERE and len(words.spellings[-1]) < short:
            fields = HEADING
        else:
            del options[: len(fields)]  # the completions include the word itself
        options += [_completed(field, words.spellings) for field in fields]
    return _any(options)


def _other_spellings(words: Words, fields: Sequence[str]) -> Iterator[Query]:
    """Names with initials, as citations give them, and "covid19" for "COVID-19"."""
    initials = [each for each in words.spellings if len(each) == 1]
    if initials and (words.initial or (words.field == "authors" and len(words.spellings) > 1)):
        names = [term("authors", each) for each in words.spellings if len(each) > 1]
        yield _all([*names, *(_completed("authors", [letter]) for letter in initials)])
    if len(words.spellings) == 1 and (parts := _NUMBERED.fullmatch(words.spellings[0])):
        yield _any(
            _whole(field, parts.groups()) for field in ([words.field] if words.field else fields)
        )


def _forms(field: str, spellings: Iterable[str]) -> list[str]:
    return list(spellings if field == "authors" else map(stem, spellings))


def _whole(field: str, spellings: Sequence[str]) -> Query:
    forms = _forms(field, spellings)
    if len(forms) == 1:
        return term(field, forms[0])
    return Query.phrase_query(SCHEMA, field, [*forms], slop=_slop(field))


def _completed(field: str, spellings: Sequence[str]) -> Query:
    *before, start = spellings
    others = [] if field == "authors" else map(_escaped, hidden_completions(start))
    rest = "[a-z0-9+#]*" if start.isascii() else ".*"
    pattern = "|".join([_escaped(start) + rest, *others])
    if not before:
        return Query.regex_query(SCHEMA, field, pattern)
    if len(start) < SHORT_PREFIX and start.isalpha() and not IDEOGRAPH.match(start):
        # More completions than a phrase can take; the next letter will make it one again.
        return _all([_whole(field, before), Query.regex_query(SCHEMA, field, pattern)])
    patterns = [*map(_escaped, _forms(field, before)), pattern]
    return Query.regex_phrase_query(SCHEMA, field, [*patterns], slop=_slop(field))


def _slop(field: str) -> int:
    return 1 if field == "authors" else 0  # room for a middle name


def _escaped(word: str) -> str:
    return re.sub(r"[+#]", r"[\g<0>]", word)


def _all(queries: Sequence[Query]) -> Query:
    if len(queries) < 2:
        return queries[0] if queries else Query.all_query()
    return Query.boolean_query([(Occur.Must, query) for query in queries])


def _any(queries: Iterable[Query]) -> Query:
    clauses = [(Occur.Should, query) for query in queries]
    return clauses[0][1] if len(clauses) == 1 else Query.boolean_query(clauses)
