"""One reader's state of the page, from which each of its parts is drawn."""

from functools import cached_property
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.access import reader
from advisors.cards import Card, cards_for
from advisors.finder import Finder
from advisors.models import Pick
from advisors.presentation import setup_of
from advisors.profiles import profile_of, weights_of
from advisors.shortlists import Listed, shortlist
from common.presentation import presentation_of


class Desk:
    """Templates ask for what they show, so a part that is not drawn costs nothing."""

    def __init__(self, request: HttpRequest) -> None:
        self.request, self.setup = request, setup_of(request)
        self.profile = profile_of(reader(request), self.setup.scope)
        generation = presentation_of(request).generation
        self.finder = Finder(
            self.profile.directory, generation, self.setup.categories, self.setup.pin
        )
        self.graph = self.finder.graph

    def with_profile(self) -> Desk:
        """For what the plain search lacks."""
        if self.setup.plain:
            raise Http404
        return self

    def with_full_site(self) -> Desk:
        if not presentation_of(self.request).full_site:
            raise Http404
        return self.with_profile()

    @cached_property
    def picks(self) -> list[Pick]:
        return list(self.profile.picks.all())

    @cached_property
    def cards(self) -> list[Card]:
        _, matches = self.finder.rank(weights_of(self.profile))
        return cards_for(self.finder, matches, self.picks)

    @cached_property
    def full_bar(self) -> float:
        return self.cards[0].score if self.cards else 0

    @cached_property
    def recommended(self) -> list[Any]:
        return self.finder.recommended(weights_of(self.profile))

    @cached_property
    def shortlist(self) -> list[Listed]:
        return shortlist(self.graph, self.profile)

    def redraw(self, *parts: str, **context: Any) -> HttpResponse:
        """Each part replaces the element of its id."""
        templates = [f"advisors/parts/{part}.html" for part in parts]
        context |= {"desk": self, "templates": templates, "replace": True}
        return render(self.request, "advisors/redraw.html", context)
