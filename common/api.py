"""What every list in the API shares: `limit` and `offset` in, `count` and `results` out."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema_serializer, inline_serializer
from rest_framework import serializers
from rest_framework.pagination import LimitOffsetPagination
from rest_framework.request import Request
from rest_framework.response import Response

DEFAULT_PAGE_SIZE = 25


class PageQuery(serializers.Serializer):
    limit = serializers.IntegerField(
        min_value=1, max_value=settings.MAX_PAGE_SIZE, default=DEFAULT_PAGE_SIZE
    )
    offset = serializers.IntegerField(min_value=0, max_value=2**31, default=0)


def validated(serializer: type[serializers.Serializer], data: Any) -> Mapping[str, Any]:
    checked = serializer(data=data)
    checked.is_valid(raise_exception=True)
    return checked.validated_data


def paged(request: Request, items: QuerySet[Any], show: Callable[[list[Any]], Any]) -> Response:
    """One page of a queryset; `show` turns its objects into the results."""
    pagination = Pagination()
    page = pagination.paginate_queryset(items, request) or []
    return pagination.get_paginated_response(show(page))


@cache  # the schema must see one component of each name
def page_of(item: type[serializers.Serializer], **extra: serializers.Field) -> Any:
    """The schema of a list of `item`."""
    fields = {"count": serializers.IntegerField(), "results": item(many=True), **extra}
    page = inline_serializer(f"{item.__name__.removesuffix('Serializer')}Page", fields)
    return extend_schema_serializer(many=False)(type(page))


class Pagination(LimitOffsetPagination):
    """Pages a queryset. A bad `limit` is refused, where DRF would quietly change it."""

    def get_limit(self, request: Request) -> int:
        return validated(PageQuery, request.query_params)["limit"]

    def get_offset(self, request: Request) -> int:
        return validated(PageQuery, request.query_params)["offset"]

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"count": self.count, "results": data})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        properties = {"count": {"type": "integer"}, "results": schema}
        return {"type": "object", "required": list(properties), "properties": properties}
