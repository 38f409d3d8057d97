"""The exploratory task: pick seeds, curate the feed, and judge its final top papers."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from common.errors import refusal_page
from feeds import revisions
from feeds.cards import Card
from feeds.models import MAX_NAME_LENGTH, Feed
from feeds.rankings import Ranking, corpus_of
from feeds.views.finding import SEEDS_KEY, picked_seed_ids, picked_seeds, search_results
from studies import log
from studies.design.document import Design, Step
from studies.design.fields import time_limit, whole
from studies.models import Answer
from studies.steps.base import Outcome, Quantity, StepSettings, step_kind
from studies.steps.on_feed import FEEDBACK_ROUTES, FeedStep
from studies.steps.surveys import Choices, form_with

VERDICTS = {"relevant": "Relevant", "neutral": "Neutral", "irrelevant": "Irrelevant"}


class SeedsForm(forms.Form):
    name = forms.CharField(
        max_length=MAX_NAME_LENGTH, error_messages={"required": "Give the feed a name."}
    )

    def __init__(self, data: Any, picked: int, wanted: int) -> None:
        super().__init__(data)
        self.picked, self.wanted = picked, wanted

    def clean(self) -> None:
        if self.picked != self.wanted:
            raise forms.ValidationError(f"Pick {self.wanted} seeds; you have {self.picked}.")


@step_kind
class PickSeeds(FeedStep):
    name, label, template = "seeds", "Pick seeds", "studies/steps/seeds.html"

    class Settings(StepSettings):
        seed_count = whole(4, 1, 50)

    def routes(self) -> set[str]:
        return {"feeds:pick-seed", "feeds:bookmark"}

    def intercept(self, request: HttpRequest, route: str, **arguments: Any) -> HttpResponse | None:
        others = [key for key in picked_seed_ids(request) if str(key) != request.POST.get("paper")]
        adds = route == "feeds:pick-seed" and request.POST.get("picked")
        if adds and len(others) >= self.settings["seed_count"]:
            return refusal_page(request, "You have all your seeds. Remove one to add this.", 400)
        return super().intercept(request, route, **arguments)

    def form(self, data: Any = None) -> forms.Form:
        picked = self.participant.session.get(SEEDS_KEY, [])
        return SeedsForm(data, len(picked), self.settings["seed_count"])

    def show(self, request: HttpRequest, form: forms.Form) -> HttpResponse:
        if "HX-Request" in request.headers:
            return render(request, "feeds/parts/results.html", search_results(request))
        return super().show(request, form)

    def context(self, request: HttpRequest, form: forms.Form) -> dict[str, Any]:
        return search_results(request) | picked_seeds(request)

    def outcome(self, answers: dict[str, Any]) -> Outcome:
        participant = self.participant
        seeds = participant.session.pop(SEEDS_KEY)
        self.notes.update(feed_name=answers["name"], seeds=seeds)
        feed = self.make_feed()
        self.notes["feed"] = feed.pk
        log.record(participant, "feed_made", feed=feed.pk, seeds=seeds)
        given = [Answer(item="seed", paper_id=key) for key in seeds]
        return Outcome([Answer(item="feed_name", value=feed.name), *given])


@step_kind
class Curate(FeedStep):
    """The product's own feed page, under the condition's presentation."""

    name, label, follows, timed = "curate", "Curate the feed", "seeds", True
    banner_finishes = True

    class Settings(StepSettings):
        minutes = time_limit(15)

    @classmethod
    def quantities(cls, step: Step, design: Design) -> list[Quantity]:
        return [
            Quantity("LFM1", "Share of the annotated terms that were moved down"),
            Quantity("LFM2", "Number of annotated terms"),
            *super().quantities(step, design),
        ]

    def routes(self) -> set[str]:
        return {"feeds:feed", *FEEDBACK_ROUTES, *self.explanation_routes()}

    def intercept(self, request: HttpRequest, route: str, **arguments: Any) -> HttpResponse | None:
        if route == "feeds:feed" and not Feed.objects.filter(pk=self.notes["feed"]).exists():
            return redirect(self.feed)
        return super().intercept(request, route, **arguments)

    def show(self, request: HttpRequest, form: forms.Form) -> HttpResponse:
        return redirect(self.feed)

    def outcome(self, answers: dict[str, Any]) -> Outcome:
        participant, feed = self.participant, self.feed
        # The measures count every click, so the feed that is judged next must hold them all too.
        if revisions.pending_counts([feed])[feed.pk]:
            revisions.refresh(feed)
            log.record(participant, "pending_applied", feed=feed.pk, revision=feed.revision.number)
        clicks = participant.events.filter(position=participant.position, action="term_annotated")
        moves = term_moves(clicks.order_by("id").values_list("details", flat=True))
        down = {"LFM1": sum(move < 0 for move in moves) / len(moves)} if moves else {}
        return Outcome(measures={**down, "LFM2": len(moves)})


def term_moves(clicks: Iterable[dict[str, Any]]) -> list[int]:
    """How far each annotated term ended from the learned rating at which its clicks began."""
    start: dict[str, int] = {}
    end: dict[str, int] = {}
    for click in clicks:
        term = click["term"]
        end[term] = click["rating"]
        if click["act"] == "reset" or end[term] == start.setdefault(term, click["learned"]):
            start.pop(term, None)
    return [end[term] - rating for term, rating in start.items()]


@step_kind
class JudgeTop(FeedStep):
    name, label, follows = "judge_top", "Judge the feed's top papers", "seeds"
    template = "studies/steps/judge_top.html"

    class Settings(StepSettings):
        count = whole(10, 1, 50)

    @classmethod
    def quantities(cls, step: Step, design: Design) -> list[Quantity]:
        return [Quantity(f"{step.key}-relevant", "Share of the final top papers marked relevant")]

    def begin(self) -> dict[str, Any]:
        _, top = Ranking(self.feed).page(self.settings["count"])
        self.notes["top"] = [item.paper.pk for item in top]
        return {"papers": [{"id": item.paper.pk, "rank": item.rank} for item in top]}

    @cached_property
    def paper_ids(self) -> list[int]:
        return self.notes["top"]

    def form(self, data: Any = None) -> forms.Form:
        label = "For your topic, this paper is"
        return form_with({f"paper-{key}": Choices(label, VERDICTS) for key in self.paper_ids}, data)

    def context(self, request: HttpRequest, form: forms.Form) -> dict[str, Any]:
        papers = corpus_of(self.participant.generation).papers(self.paper_ids)
        cards = [Card(paper) for paper in papers]
        return {"items": [(card, [form[f"paper-{card.key}"]]) for card in cards]}

    def outcome(self, answers: dict[str, Any]) -> Outcome:
        given = {key: answers[f"paper-{key}"] for key in self.paper_ids}
        share = list(given.values()).count("relevant") / max(len(given), 1)
        return Outcome(
            [Answer(item="relevance", paper_id=key, value=value) for key, value in given.items()],
            {f"{self.step.key}-relevant": share},
        )
