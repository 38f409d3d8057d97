"""What every list in the API shares: `limit` and `offset` in, `count` and `results` out."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from typing import Any

from django.conf import settings
from drf_spectacular.utils import extend_schema_serializer, inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from common.errors import Refusal
from common.paging import length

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


def checked(serializer: type[serializers.Serializer], data: Any) -> dict[str, Any]:
    """As `validated`, for where a fault must be one sentence and not DRF's object of fields."""
    given = serializer(data=data)
    if not given.is_valid():
        name, errors = next(iter(given.errors.items()))
        by_item = errors.values() if isinstance(errors, dict) else [errors]
        raise Refusal(f"{name}: {next(iter(by_item))[0]}")
    return dict(given.validated_data)


def asked_rows(request: Request, query: type[PageQuery] = PageQuery) -> slice:
    asked = validated(query, request.query_params)
    return slice(asked["offset"], asked["offset"] + asked["limit"])


def paged(
    request: Request,
    items: Any,
    show: Callable[[Any], Iterable[Any]],
    query: type[PageQuery] = PageQuery,
) -> Response:
    """One page of a list or a queryset; `show` turns the page's items into the results."""
    rows = asked_rows(request, query)
    return Response({"count": length(items), "results": list(show(list(items[rows])))})


def one_by_one(show: Callable[[Any], Any] | type[serializers.Serializer]) -> Callable[[Any], Any]:
    """For `paged`, where the items are shown one by one."""
    if isinstance(show, type):
        return lambda page: show(page, many=True).data
    return partial(map, show)


@cache  # the schema must see one component of each name
def page_of(item: type[serializers.Serializer], **extra: serializers.Field) -> Any:
    """The schema of a list of `item`."""
    fields = {"count": serializers.IntegerField(), "results": item(many=True), **extra}
    page = inline_serializer(f"{item.__name__.removesuffix('Serializer')}Page", fields)
    return extend_schema_serializer(many=False)(type(page))
