from typing import Any

from django import template

from papers.status import index_status

register = template.Library()


@register.inclusion_tag("admin/papers/index_status.html")
def describe_index() -> dict[str, Any]:
    return {"index": index_status()}
