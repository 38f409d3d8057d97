"""What a page shows and how. Readers get the default; a study sets its own on the request."""

from dataclasses import dataclass, field
from typing import Any

from django.conf import settings
from django.http import HttpRequest


@dataclass(frozen=True)
class Presentation:
    local_explanations: bool = True
    global_explanation: bool = True
    # Unified puts a paper's terms at the top of the sidebar; separate puts them under its card.
    unified: bool = False
    local_label: str = "Why this paper"
    global_label: str = "Why this feed"
    gamma: float = field(default_factory=lambda: settings.LOCAL_GAMMA)
    # Without feedback the buttons still show, but do nothing.
    feedback: bool = True
    # Everything beyond the original design: navigation, filters, sources, breakdowns, history.
    full_site: bool = True
    # The index generation to search and recommend from; empty means the current one.
    generation: str = ""
    # A template to include above the page, such as a task's instructions and clock.
    banner: str = ""

    @property
    def can_open_all(self) -> bool:
        """The unified sidebar holds one paper's terms at a time."""
        return self.local_explanations and not self.unified


def presentation_of(request: HttpRequest) -> Presentation:
    return getattr(request, "presentation", None) or Presentation()


def page_context(request: HttpRequest) -> dict[str, Any]:
    return {"presentation": presentation_of(request), "demo": settings.DEMO}
