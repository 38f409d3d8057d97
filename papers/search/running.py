"""Running a request over one search index or several."""

from collections.abc import Sequence

from tantivy import Query

from papers.search import queries
from papers.search.queries import Tier
from papers.search.searchers import Searcher
from papers.search.syntax import Request


def run(
    request: Request, searchers: Sequence[Searcher], limit: int, offset: int
) -> tuple[int, list[int]]:
    """How many papers match, and the ids of one page. Earlier searchers come first in a tier."""
    count = sum(each.total(request) for each in searchers)
    wanted = offset + limit
    found: dict[int, None] = {}
    named = queries.named(request)
    if named and (named_count := _count(named, searchers)):
        count += _count(queries.without(named, queries.everything(request)), searchers)
        found = dict.fromkeys(_best(Tier(named, True), searchers, min(wanted, named_count)))
    elif not count and (by_id := queries.by_bare_id(request)):
        found = dict.fromkeys(_best(Tier(by_id), searchers, 1))
        count = len(found)
    wanted = min(wanted, count) if offset < count else 0
    for tier in queries.tiers(request):
        if len(found) >= wanted:
            break
        found |= dict.fromkeys(_best(tier, searchers, wanted))
    return count, list(found)[offset:wanted]


def _count(query: Query, searchers: Sequence[Searcher]) -> int:
    return sum(each.count(query) for each in searchers)


def _best(tier: Tier, searchers: Sequence[Searcher], limit: int) -> list[int]:
    hits = [hit for each in searchers for hit in each.best(tier, max(limit, 1))]
    if tier.by_date:  # dates compare across indexes; scores do not
        hits.sort(reverse=True)
    return [paper_id for _, paper_id in hits[:limit]]
