"""Running a request over one search index or several."""

from collections.abc import Sequence
from typing import Any

from tantivy import Query, Searcher

from papers.search import queries
from papers.search.queries import Tier
from papers.search.syntax import Request

_TALLY = {"all": {"filter": "*"}}


def run(
    request: Request, searchers: Sequence[Searcher], limit: int, offset: int
) -> tuple[int, list[int]]:
    """How many papers match, and the ids of one page. Earlier searchers come first in a tier."""
    everything = queries.everything(request)
    count = _count(everything, searchers)
    wanted = offset + limit
    found: dict[int, None] = {}
    named = queries.named(request)
    if named and (named_count := _count(named, searchers)):
        count += _count(queries.without(named, everything), searchers)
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
    """By an aggregation: `search` would also score every match, which is most of the work."""
    return sum(each.aggregate(query, _TALLY)["all"]["doc_count"] for each in searchers)


def _best(tier: Tier, searchers: Sequence[Searcher], limit: int) -> list[int]:
    hits: list[tuple[Any, Any]] = []
    order = "order" if tier.by_date else None
    for searcher in searchers:
        best = searcher.search(tier.query, max(limit, 1), count=False, order_by_field=order).hits
        ids = searcher.fast_field_values("id", [address for _, address in best])
        hits += zip((rank for rank, _ in best), ids, strict=True)
    if tier.by_date:  # dates compare across indexes; scores do not
        hits.sort(reverse=True)
    return [paper_id for _, paper_id in hits[:limit]]
