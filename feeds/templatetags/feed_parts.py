from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from explanations.standings import Standing
from feeds.models import Feed
from feeds.revisions import pending_counts

register = template.Library()


@lru_cache(maxsize=4096)
def _row(standing: Standing, can_mute: bool, highlighted: bool) -> str:
    """Cached, since a page has a hundred of these and a refresh changes few of them."""
    context = {"standing": standing, "can_mute": can_mute, "highlighted": highlighted}
    return render_to_string("feeds/parts/standing.html", context)


@register.simple_tag(takes_context=True)
def standing_rows(
    context: template.Context, standings: Iterable[Standing], highlight: Iterable[str] = ()
) -> SafeString:
    can_mute, names = context["presentation"].full_site, set(highlight)
    return mark_safe("".join(_row(item, can_mute, item.name in names) for item in standings))


@register.inclusion_tag("feeds/parts/pending.html", takes_context=True)
def pending_bar(context: template.Context, feed: Feed, replace: bool = False) -> dict[str, Any]:
    count = pending_counts([feed])[feed.pk]
    return {
        "presentation": context["presentation"],
        "feed": feed,
        "count": count,
        "replace": replace,
        "annotated": feed.revision.has_annotations or any(h.is_annotation for h in feed.pending),
    }
