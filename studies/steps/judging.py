"""The controlled tasks, on a few papers of a preset feed. No score, rank or rank order is sent."""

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
from studies.steps.base import Outcome, Quantity, StepSettings, step_kind
from studies.steps.on_feed import FEEDBACK_ROUTES, FeedStep
from studies.steps.surveys import Choices, form_with, scale

CONFIDENCE_POINTS = 7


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
        shown = sidebar(Ranking(self.feed)) if self.condition["global_explanation"] else {}
        terms = [standing.name for standing in shown.get("standings", ())]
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
        card = Card(paper, str(paper), paper.abstract)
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
            (Card(paper, str(paper), paper.abstract), [form[n] for n in self.fields_for(paper.pk)])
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


@step_kind
class FalsePositives(Judging):
    name, label = "false_positives", "Find the false positives"
    draws = {Pool.FALSE_POSITIVE: 3, Pool.TRUE_POSITIVE: 3}

    @classmethod
    def quantities(cls, step: Step, design: Design) -> list[Quantity]:
        label = "Confidence, added where the judgement was right and taken off where it was wrong"
        return [Quantity("M1", label), *super().quantities(step, design)]

    def choose(self, pools: dict[str, list[Candidate]]) -> list[Candidate]:
        """One true positive whose explanation covers the topic; more only if the others run out."""
        *others, covering = sorted(pools[Pool.TRUE_POSITIVE], key=lambda each: each.covers_topic)
        return super().choose({**pools, Pool.TRUE_POSITIVE: [covering, *others]})

    def fields_for(self, key: int) -> dict[str, forms.Field]:
        ends = ("Guessing", "Certain")
        return {
            f"relevant-{key}": Choices("Is it relevant?", {"yes": "Yes", "no": "No"}),
            f"confidence-{key}": scale("How sure are you?", CONFIDENCE_POINTS, ends),
        }

    def outcome(self, answers: dict[str, Any]) -> Outcome:
        scores = []
        for key, paper in self.drawn.items():
            verdict, confidence = answers.get(f"relevant-{key}"), answers.get(f"confidence-{key}")
            if verdict and confidence:
                right = (verdict == "yes") == (paper["pool"] == Pool.TRUE_POSITIVE)
                scores.append(confidence if right else -confidence)
        return Outcome(self.answers_in(answers), {"M1": sum(scores)} if scores else {})


@step_kind
class FalseNegatives(Judging):
    name, label = "false_negatives", "Find the false negative"
    draws = {Pool.TRUE_POSITIVE: 2, Pool.FALSE_NEGATIVE: 1}

    @classmethod
    def quantities(cls, step: Step, design: Design) -> list[Quantity]:
        label = "1 if the false negative was ranked last, else 0"
        return [Quantity("M2", label), *super().quantities(step, design)]

    def choose(self, pools: dict[str, list[Candidate]]) -> list[Candidate]:
        """Leaves an explanation that covers the topic for a false-positive task still to come."""
        true = pools[Pool.TRUE_POSITIVE]
        later = self.participant.plan[self.participant.position :]
        if (FalsePositives.name, self.step.topic_key) in [(s.kind, s.topic_key) for s in later]:
            true.remove(next(each for each in true if each.covers_topic))
        return super().choose(pools)

    def fields_for(self, key: int) -> dict[str, forms.Field]:
        places = {1: "First", 2: "Second", 3: "Last"}
        return {f"place-{key}": Choices("The system would put it", places, coerce=int)}

    def form(self, data: Any = None) -> forms.Form:
        form = super().form(data)
        if form.is_valid() and len(set(form.cleaned_data.values())) < len(self.drawn):
            form.add_error(None, "Give each of the three papers a different place.")
        return form

    def outcome(self, answers: dict[str, Any]) -> Outcome:
        places = {answers.get(f"place-{key}"): paper["pool"] for key, paper in self.drawn.items()}
        ranked = places.keys() == {1, 2, 3}
        measures: dict[str, float] = {"M2": places[3] == Pool.FALSE_NEGATIVE} if ranked else {}
        return Outcome(self.answers_in(answers), measures)
