"""Pages of a list, a queryset or a ranking. `pager.html` draws the links."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

PAGE_SIZE = 25


def length(items: Any) -> int:
    return items.count() if isinstance(items, QuerySet) else len(items)


@dataclass
class Pager:
    number: int
    count: int = 0
    size: int = PAGE_SIZE

    @classmethod
    def asked_by(cls, request: HttpRequest) -> Pager:
        page = request.GET.get("page", "")
        return cls(max(int(page), 1) if page.isdecimal() and len(page) < 8 else 1)

    def take(self, items: Any) -> list[Any]:
        """This page of a list or a queryset, which it also counts."""
        self.count = length(items)
        return list(items[self.rows])

    @property
    def offset(self) -> int:
        return (self.number - 1) * self.size

    @property
    def rows(self) -> slice:
        return slice(self.offset, self.offset + self.size)

    @property
    def previous(self) -> int:
        """0 if there is none. From past the end, the last page."""
        return min(self.number - 1, -(-self.count // self.size))

    @property
    def next(self) -> int:
        return self.number + 1 if self.rows.stop < self.count else 0

    @property
    def span(self) -> str:
        last = min(self.rows.stop, self.count)
        return f"{self.offset + 1:,}–{last:,} of {self.count:,}" if self.offset < last else ""
