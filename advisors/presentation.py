"""What the advisors' page shows. A study sets its own on the request, as `advisor_setup`."""

from dataclasses import dataclass

from django.http import HttpRequest

from advisors.shortlists import MOST_PICKS


@dataclass(frozen=True)
class AdvisorSetup:
    # Which of the reader's profiles and shortlists is in use.
    scope: str = ""
    # A search box alone: no suggestions, no profile, no interests to click.
    plain: bool = False
    # The field to search in; everyone if empty.
    categories: tuple[str, ...] = ()
    most_picks: int = MOST_PICKS
    # Names a graph that stays as it was at the first use of the name; the newest if empty.
    pin: str = ""


def setup_of(request: HttpRequest) -> AdvisorSetup:
    return getattr(request, "advisor_setup", None) or AdvisorSetup()
