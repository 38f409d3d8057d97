"""A step that shows a few papers of a preset feed. No score, rank or rank order is sent."""

import random
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from common.presentation import Presentation
from feeds.cards import Card, open_why
from feeds.models import Feed, Revision
from feeds.rankings import Ranking, corpus_of
from feeds.revisions import commit
from feeds.views.reading import sidebar
from studies import log
from studies.design.document import Design, Step
from studies.design.fields import time_limit
from studies.models import Answer, Candidate, Pool, PresetFeed
from studies.steps.base import StepSettings
from studies.steps.on_feed import FEEDBACK_ROUTES, FeedStep
from studies.steps.surveys import form_with


class Judging(FeedStep):
    template, timed = "studies/steps/judging.html", True
    draws: dict[Pool, int]  # how many papers it takes from each pool

    class Settings(StepSettings):
        minutes = time_limit()

    @classmethod
    def problems(cls, step: Step, design: Design) -> Iterator[str]:
        if not design.topics:
            yield f"shows a preset feed in “{step.key}”, but the design has no topics"

    def choose(self, pools: dict[str, list[Candidate]]) -> list[Candidate]:
        """From pools that are shuffled, and hold only papers that this participant has not seen."""
        return [each for pool, count in self.draws.items() for each in pools[pool][:count]]

    def fields_for(self, key: int) -> dict[str, forms.Field]:
        raise NotImplementedError

    def begin(self) -> dict[str, Any]:
        participant, preset = self.participant, self.preset
        if "preset" not in self.notes:
            self.notes["feed"] = self.notes["preset"] = self.make_feed().pk
        draw = random.Random(f"{participant.notes['seed']} {participant.position}")
        seen = self.notes.setdefault("seen", [])
        unseen = list(preset.candidates.exclude(pool="").exclude(paper_id__in=seen))
        draw.shuffle(unseen)
        chosen = self.choose({pool: [c for c in unseen if c.pool == pool] for pool in Pool.values})
        draw.shuffle(chosen)
        seen += [each.paper_id for each in chosen]
        self.notes["drawn"] = [
            {"id": c.paper_id, "rank": c.rank, "pool": c.pool, "terms": c.terms} for c in chosen
        ]
        terms = Ranking(self.feed).standings().top() if self.condition["global_explanation"] else []
        return {"papers": self.notes["drawn"], "terms": terms}

    @cached_property
    def preset(self) -> PresetFeed:
        return self.participant.study.preset_feeds.get(topic=self.step.topic_key)

    def make_feed(self) -> Feed:
        """A feed with the stored model, so that the product's own sidebar can explain it."""
        preset, generation = self.preset, self.participant.generation
        assert self.participant.user
        feed = Feed.objects.create(
            owner=self.participant.user, name=str(preset), generation=generation
        )
        revision = Revision(
            feed=feed,
            number=1,
            kind=Revision.Kind.CREATED,
            liked=preset.seed_ids,
            model=preset.model,
            vocabulary_id=corpus_of(generation).index.vocabulary_id,
            steering_rows=preset.steering_rows,
        )
        commit(feed, revision, {})
        return feed

    @property
    def drawn(self) -> dict[int, dict[str, Any]]:
        return {paper["id"]: paper for paper in self.notes["drawn"]}

    def routes(self) -> set[str]:
        return FEEDBACK_ROUTES | self.explanation_routes()

    def takes_feedback(self) -> bool:
        return False  # whatever the condition says: the pools hold only for the feed as labelled

    def presentation(self) -> Presentation:
        return replace(super().presentation(), feedback=False)

    def intercept(self, request: HttpRequest, route: str, **arguments: Any) -> HttpResponse | None:
        answer = super().intercept(request, route, **arguments)
        return self._why(request, arguments["paper_id"]) if route == "feeds:why" else answer

    def _why(self, request: HttpRequest, key: int) -> HttpResponse:
        if key not in self.drawn:
            raise Http404
        ranking, terms = Ranking(self.feed), self.drawn[key]["terms"]
        (paper,) = ranking.corpus.papers([key])
        card = Card(paper)
        open_why(card, terms, ranking)
        log.record(self.participant, "why_opened", feed=self.feed.pk, paper=key, terms=terms)
        context = {"card": card, "unified": self.presentation().unified}
        return render(request, "feeds/parts/why_opened.html", context)

    def form(self, data: Any = None) -> forms.Form:
        fields = {name: each for key in self.drawn for name, each in self.fields_for(key).items()}
        return form_with(fields, data)

    def context(self, request: HttpRequest, form: forms.Form) -> dict[str, Any]:
        ranking, shows = Ranking(self.feed), self.presentation()
        items = [
            (Card(paper), [form[n] for n in self.fields_for(paper.pk)])
            for paper in ranking.corpus.papers(self.drawn)
        ]
        return {
            "feed": self.feed,
            "items": items,
            "unified": shows.unified,
            "description": self.design.topics[self.step.topic_key]["description"],
            **(sidebar(ranking) if shows.global_explanation else {}),
        }

    def answers_in(self, answers: dict[str, Any]) -> list[Answer]:
        return [
            Answer(item=name.partition("-")[0], paper_id=key, value=answers[name])
            for key in self.drawn
            for name in self.fields_for(key)
            if name in answers
        ]
