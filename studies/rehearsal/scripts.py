"""A scripted participant, who goes through the real views as a browser would."""

from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import lxml.html
from django import forms
from django.conf import settings
from django.test import Client
from django.urls import reverse

from common.errors import Refusal
from feeds.rankings import corpus_of
from studies import cookies
from studies.advisor_task.script import find_advisors
from studies.models import Participant, Pool, Study
from studies.progress import current_step
from studies.rehearsal.respondents import Respondent
from studies.steps.base import StepKind
from studies.views.joining import SIMULATED

Page = Any  # an lxml element
Answers = dict[str, Any]


class Script:
    def __init__(self, respondent: Respondent, simulated: bool = True) -> None:
        self.respondent, self.draw = respondent, respondent.draw
        self.client = Client(HTTP_HOST=urlsplit(settings.SITE_URL).netloc)
        self.client.defaults[SIMULATED] = simulated  # type: ignore[assignment]

    def send(
        self, method: str, address: str, data: Answers | None = None, status: int = 200
    ) -> Page:
        ask = getattr(self.client, method)
        response = ask(address, data, follow=True, secure=settings.BEHIND_TLS_PROXY)
        if response.status_code not in (status, 204):
            raise Refusal(f"The rehearsal stopped: {address} answered {response.status_code}.")
        return lxml.html.document_fromstring(response.content.decode().strip() or "<p>")

    @property
    def step(self) -> StepKind:
        key = self.client.cookies[cookies.active_name()].value
        return current_step(Participant.objects.select_related("study").get(key=key))

    def join(self, study: Study) -> None:
        address = reverse("studies:join", args=[study.link_code])
        self.send("get", address)
        self.page = self.send("post", address, {"consent": "yes"})

    def do_step(self, step: StepKind) -> None:
        answers = ANSWERERS.get(step.name, fill_in)(self, step)
        if step.name == "survey" and self.draw.random() < 0.2 and not step.form({}).is_valid():
            self.send("post", step.url, {}, status=400)  # people do leave questions out
        self.page = self.send("post", step.url, answers)

    def go_on(self, until: str = "debrief") -> StepKind:
        """Does each step before the next one of that kind."""
        while (step := self.step).name != until:
            self.do_step(step)
        return step


def fill_in(script: Script, step: StepKind) -> Answers:
    answers: Answers = {}
    for name, field in step.form().fields.items():
        if isinstance(field, forms.ChoiceField):
            values = [value for value, _ in field.choices]  # type: ignore[misc, union-attr]
            answers[name] = values[script.respondent.on_scale(step.condition, 0, len(values) - 1)]
        elif isinstance(field, forms.IntegerField):
            answers[name] = script.respondent.on_scale(step.condition, 1, 100)
        else:
            answers[name] = "A scripted answer."
    return answers


def papers_on(page: Page) -> list[str]:
    return [name.removeprefix("paper-") for name in page.xpath("//article/@id")]


def terms_on(page: Page) -> list[str]:
    """Those that can move both ways, so that every click counts in every condition."""
    rows = page.xpath("//li[.//progress[@value > 0 and @value < 10]]/@data-values")
    return [dict(parse_qsl(values))["term"] for values in rows]


def give_topics(script: Script, step: StepKind) -> Answers:
    """A word from the titles of some of the newest papers."""
    papers = corpus_of(step.participant.generation).search("", user=None, limit=100).papers
    titles = (str(script.draw.choice(papers)) for _ in step.design.topics)
    words = (max(title.split(), key=len)[:100] for title in titles)
    return dict(zip(step.design.topics, words, strict=True))


def pick_seeds(script: Script, step: StepKind) -> Answers:
    found = papers_on(script.send("get", step.url, {"q": step.topic})) + papers_on(script.page)
    for paper in list(dict.fromkeys(found))[: step.settings["seed_count"]]:
        script.send("post", reverse("feeds:pick-seed"), {"paper": paper, "picked": "1"})
    return {"name": step.topic}


def look_around(script: Script, step: StepKind) -> dict[str, str]:
    """Opens what the condition offers. Gives the terms seen, each with a paper that shows it."""
    terms = dict.fromkeys(terms_on(script.page)[:20], "")
    for paper in papers_on(script.page)[:10] if step.condition["local_explanations"] else ():
        why = script.send("get", reverse("feeds:why", args=[step.notes["feed"], paper]))
        terms |= dict.fromkeys(terms_on(why), paper)
    paper = papers_on(script.page)[0]
    note = {"position": step.participant.position, "control": "abstract", "open": "true"}
    script.send("post", reverse("studies:note"), {**note, "paper": paper})
    return terms


def curate(script: Script, step: StepKind) -> Answers:
    terms, feed, draw = look_around(script, step), [step.notes["feed"]], script.draw
    for paper in draw.sample(papers_on(script.page), 2):
        rating = {"paper": paper, "rating": draw.choice(["like", "dislike"])}
        script.send("post", reverse("feeds:rate", args=feed), rating)
    count = script.respondent.on_scale(step.condition, 0, 6)
    for term in draw.sample(list(terms), min(count, len(terms))):
        act = draw.choice(["minus", "plus"])
        click = {"term": term, "source": "terms", "act": act, "paper": terms[term]}
        script.send("post", reverse("feeds:annotate", args=feed), click)
    script.send("post", reverse("feeds:refresh", args=feed))
    return {}


def find_false_positives(script: Script, step: StepKind) -> Answers:
    look_around(script, step)
    answers = fill_in(script, step)
    for paper in step.notes["drawn"]:
        says_yes = (paper["pool"] == Pool.TRUE_POSITIVE) == script.respondent.is_right(
            step.condition
        )
        answers[f"relevant-{paper['id']}"] = "yes" if says_yes else "no"
    return answers


def find_false_negative(script: Script, step: StepKind) -> Answers:
    look_around(script, step)
    papers = sorted(step.notes["drawn"], key=lambda paper: paper["pool"] == Pool.FALSE_NEGATIVE)
    if not script.respondent.is_right(step.condition):
        papers.reverse()
    return {f"place-{paper['id']}": place for place, paper in enumerate(papers, 1)}


# A kind of step that is not here has its form filled in.
ANSWERERS: dict[str, Callable[[Script, StepKind], Answers]] = {
    "own_topics": give_topics,
    "seeds": pick_seeds,
    "curate": curate,
    "find_advisors": find_advisors,
    "false_positives": find_false_positives,
    "false_negatives": find_false_negative,
}
