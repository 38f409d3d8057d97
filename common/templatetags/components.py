"""The parts that every page shares. Those drawn once a row are built in Python, for speed."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

register = template.Library()

COLOURS = 10  # theme.css defines .series-0 to .series-9
# Each section: its label, its address, and the addresses that belong to it.
SECTIONS = [
    ("Feeds", "/feeds/", ("/feeds/", "/library/")),
    ("Search", "/papers/", ("/papers/",)),
    ("Saved", "/saved/", ("/saved/",)),
    ("Advisors", "/advisors/", ("/advisors/",)),
    ("Conferences", "/conferences/", ("/conferences/",)),
]
DEMO = ("Studies", "/study/demo/", ("/study/",))
ADMIN = ("Admin", "/admin/", ("/admin/", "/sources/"))


@register.inclusion_tag("masthead.html", takes_context=True)
def masthead(context: template.RequestContext) -> dict[str, Any]:
    path, user = context.request.path, context["user"]
    sections = SECTIONS.copy()
    if context["demo"]:
        sections.append(DEMO)
    if user.is_staff:
        sections.append(ADMIN)
    links = [
        {"label": label, "url": url, "current": path.startswith(prefixes)}
        for label, url, prefixes in sections
    ]
    return {"links": links, "user": user, "full_site": context["presentation"].full_site}


@register.inclusion_tag("slider.html")
def slider(
    name: str, label: str, value: int, colour: int, lowest: int = 0, hint: str = ""
) -> dict[str, Any]:
    """One handle of a sum, from `lowest` to 10. `colour` is its place in `stacked_bar`."""
    return {
        "name": name,
        "label": label,
        "value": value,
        "colour": colour % COLOURS,
        "lowest": lowest,
        "hint": hint,
    }


@register.simple_tag
def stacked_bar(parts: Mapping[str, float], full: float) -> SafeString:
    """A score as its parts, `{label: value}` in the sliders' order; `full` fills the bar.

    Parts that count against the score have no length to draw, so they shorten the others.
    """
    values: Sequence[float] = list(parts.values())
    positive = sum(value for value in values if value > 0)
    percent = 100 * min(sum(values) / full, 1) / positive if full > 0 and positive else 0
    segments, left = [], 0.0
    for colour, (label, value) in enumerate(parts.items()):
        if value > 0 and percent > 0:
            width = value * percent
            segments.append(
                f'<rect class="series-{colour % COLOURS}" x="{left:.1f}%" width="{width:.1f}%" '
                f'height="100%"><title>{escape(label)} {value:.3f}</title></rect>'
            )
            left += width
    return format_html(
        '<svg class="stacked-bar" role="img" aria-label="Score {}: {}">{}</svg>',
        f"{sum(values):.3f}",
        ", ".join(f"{label} {value:.3f}" for label, value in parts.items() if value),
        mark_safe("".join(segments)),
    )
