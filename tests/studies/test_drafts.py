"""Answers are saved as they are given, before their form is sent."""

import io
import zipfile

import pytest

from studies.models import Answer, Participant
from studies.rehearsal.scripts import fill_in
from tests.fixtures.studies import at, change, client_of, joined, measures, pass_time

TIME_RAN_OUT = "Time ran out on the previous task"


def answers_on(page):
    boxes = page.xpath("//main//*[self::textarea or self::input[@checked or not(@type='radio')]]")
    return {box.name: (box.value or "").strip() for box in boxes}


@pytest.mark.parametrize(
    ("study", "kind"),
    [
        *(("exploratory", kind) for kind in ("own_topics", "seeds", "survey", "judge_top")),
        *(("controlled", kind) for kind in ("false_positives", "false_negatives")),
    ],
)
def test_every_form_shows_its_saved_answers_again(request, study, kind):
    script, step = at(request.getfixturevalue(study), "both", kind)
    given = {name: str(value) for name, value in fill_in(script, step).items()}
    for name, value in given.items():
        script.send("post", step.draft_url, {name: value, "unasked": "x"})
    script.send("post", "/study/pause/")
    page = script.send("get", f"/study/resume/{step.participant.key}/")
    assert given and given.items() <= answers_on(page).items()
    assert script.step.draft == given


def test_saved_answers_stay_in_their_step(exploratory):
    change(exploratory, "arms", "together", conditions=["local", "global"])
    script = joined(exploratory)
    first = script.go_on("survey")
    script.do_step(first)
    second = script.go_on("survey")
    assert script.client.post(first.draft_url, {"Q0": 1}).status_code == 400
    assert not script.step.draft and "Q0" not in answers_on(script.send("get", second.url))


def test_a_refused_form_is_saved_too(exploratory):
    script = joined(exploratory)
    script.send("post", script.step.url, {"topic-a": "be\0es"}, status=400)
    assert answers_on(script.send("get", script.step.url))["topic-a"] == "bees"


def test_nothing_is_saved_before_consent_or_after_withdrawal(exploratory, client):
    assert client.post("/study/step/0/draft/", {"topic-a": "bees"}).status_code == 403
    assert not Participant.objects.exists()
    script = joined(exploratory)
    script.send("post", script.step.draft_url, {"topic-a": "honey bees"})
    assert "honey bees" in str(Participant.objects.values().get())
    script.send("post", "/study/withdraw/")
    assert "honey bees" not in str(Participant.objects.values().get())


@pytest.mark.parametrize("returns", [True, False])
def test_a_limit_that_passes_with_the_tab_closed_keeps_the_answers(controlled, returns):
    change(controlled, "steps", "false-positives", minutes=1)
    script, step = at(controlled, "global", "false_positives")
    assert TIME_RAN_OUT not in script.page.text_content()
    key, other, _ = (key for key, paper in step.drawn.items() if paper["pool"] == "fp")
    given = {f"relevant-{key}": "no", f"confidence-{key}": 5, f"confidence-{other}": 99}
    script.send("post", step.draft_url, given)
    pass_time(minutes=5)
    assert script.client.post(step.draft_url, {f"confidence-{key}": 7}).status_code == 400
    if not returns:
        data = client_of(controlled.owner).get(f"/admin/studies/study/{controlled.pk}/data.zip")
        assert b'"M1",5' in zipfile.ZipFile(io.BytesIO(data.content)).read("measures.csv")
    script.page = script.send("get", step.url)
    assert TIME_RAN_OUT in script.page.text_content()
    assert measures() == {"M1": 5, "false-positives-seconds": 60}
    assert Answer.objects.count() == 2
    script.do_step(script.step)
    assert TIME_RAN_OUT not in script.page.text_content()
