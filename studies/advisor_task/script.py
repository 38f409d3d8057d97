"""A scripted participant's way through the advisor task."""

from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl

from django.urls import reverse

from advisors.finder import Finder
from studies.advisor_task.step import FindAdvisors
from studies.steps.base import StepKind

if TYPE_CHECKING:
    from studies.rehearsal.scripts import Page, Script


def find_advisors(script: Script, step: StepKind) -> dict[str, Any]:
    assert isinstance(step, FindAdvisors)
    draw, setup = script.draw, step.setup

    def send(method: str, route: str, /, **values: Any) -> Page:
        return script.send(method, reverse(f"advisors:{route}"), values)

    common = Finder(None, step.participant.generation, setup.categories).recommended({}, 12)
    typed = [each.label for each in draw.sample(common, min(draw.randint(2, 4), len(common)))]
    for count, keyword in enumerate(typed, 1):
        if setup.plain:
            page = send("post", "search", query=", ".join(typed[:count]))
        else:
            page = send("post", "add", keyword=keyword, route="search")
    if not setup.plain:
        for keyword in _values(page, "recommended", "keyword")[: draw.randint(0, 5)]:
            page = send("post", "add", keyword=keyword, route="recommended")
        first, *others = _values(page, "profile", "keyword")
        page = send("post", "weigh", keyword=first, weight=draw.randint(1, 10))
        if others[2:]:
            page = send("post", "remove", keyword=others[-1])
    for advisor in _values(page, "results", "advisor")[: setup.most_picks]:
        details = send("get", "details", advisor=advisor)
        if draw.random() < 0.3:
            send("post", "followed", advisor=advisor, link="Search Google Scholar")
            for keyword in _values(details, "details", "keyword")[-1:]:
                send("post", "add", keyword=keyword, route="details")
        send("post", "pick", advisor=advisor)
    for pick in step.picks:
        script.send(
            "post", reverse("advisors:note", args=[pick.pk]), {"note": "A scripted reason."}
        )
    return {}


def _values(page: Page, part: str, name: str) -> list[str]:
    found = (dict(parse_qsl(each)) for each in page.xpath(f"//*[@id='{part}']//li/@data-values"))
    return [each[name] for each in found if name in each]
