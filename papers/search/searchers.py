"""One search index, as it was when it was opened."""

from hashlib import sha256
from typing import Any

import tantivy

from common.caches import Memory
from papers.models import Paper
from papers.search import queries
from papers.search.schema import paper_in
from papers.search.syntax import Request

_MOST_TOTALS = 10_000


class Searcher:
    def __init__(self, index: tantivy.Index) -> None:
        self._searcher = index.searcher()
        self._totals = Memory(_MOST_TOTALS)
        self.num_docs = self._searcher.num_docs

    def count(self, query: tantivy.Query) -> int:
        """By an aggregation, since `search` would also score every match."""
        return self._searcher.aggregate(query, {"all": {"filter": "*"}})["all"]["doc_count"]

    def total(self, request: Request) -> int:
        """Counting must visit every match, and the requests with most are those that recur."""
        key = sha256(repr(request).encode()).digest()
        return self._totals.remembered(key, lambda: self.count(queries.everything(request)))

    def best(self, tier: queries.Tier, limit: int) -> list[tuple[Any, Any]]:
        """Each paper's score or date, and its id."""
        order = "order" if tier.by_date else None
        hits = self._searcher.search(tier.query, limit, count=False, order_by_field=order).hits
        ids = self._searcher.fast_field_values("id", [address for _, address in hits])
        return list(zip((rank for rank, _ in hits), ids, strict=True))

    def stored(self, paper_id: int) -> list[Paper]:
        """The paper as it was indexed, if it was."""
        hits = self._searcher.search(queries.term("id", paper_id), 1, count=False).hits
        return [paper_in(self._searcher.doc(address)) for _, address in hits]
