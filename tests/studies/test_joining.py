import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from accounts.models import User
from feeds.models import Feed
from studies import lifecycle
from studies.assignment import assign, cells_of
from studies.design.files import preset
from studies.enrolment import enrol
from studies.models import Answer, Event, Measure, Participant, Study
from tests.fixtures.studies import joined

YES = {"consent": "yes"}
DESIGN = preset("controlled")


def spread(counts):
    return max(counts) - min(counts)


@given(st.integers(), st.integers(1, 70))
def test_assignment_is_balanced_after_every_arrival(seed, count):
    draw, taken = random.Random(seed), []
    for _ in range(count):
        taken.append(assign(DESIGN, taken, draw))
    assert spread([sum(cell.arm == arm for cell in taken) for arm in DESIGN.arms]) <= 1
    for arm in DESIGN.arms:
        cells, own = cells_of(DESIGN, arm), [cell for cell in taken if cell.arm == arm]
        assert spread([own.count(cell) for cell in cells]) <= 1
        for factor in (1, 2):  # the order of the conditions, and of the topics
            assert spread([sum(o[factor] == c[factor] for o in own) for c in cells]) <= 1


def test_the_seed_decides_the_assignments(exploratory):
    def arrivals(seed):
        exploratory.participants.all().delete()
        Study.objects.update(seed=seed, arrivals=0)
        return [(p.conditions, p.topics) for p in (enrol(exploratory) for _ in range(8))]

    assert arrivals(1) == arrivals(1) != arrivals(2)


@pytest.mark.django_db(transaction=True)
def test_sixty_at_once_come_out_balanced(exploratory):
    Study.objects.update(places=60)
    start = Barrier(64)

    def arrive(_):
        start.wait()
        try:
            return Client().post(exploratory.link, YES).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(64) as pool:
        assert Counter(pool.map(arrive, range(64))) == {302: 60, 403: 4}
    cells = Counter((*p.conditions, *p.topics) for p in Participant.objects.all())
    assert sorted(cells.values()) == [7, 7, 8, 8, 15, 15]


def test_a_drop_outs_place_is_refilled_and_they_can_return(exploratory):
    Study.objects.update(places=8)
    scripts = [joined(exploratory, number) for number in range(8)]
    assert b"All places" in Client().post(exploratory.link, YES).content
    gone = scripts[3].step.participant
    Participant.objects.filter(pk=gone.pk).update(last_seen=timezone.now() - timedelta(hours=2))
    newcomer = joined(exploratory).step.participant
    assert (newcomer.conditions, newcomer.topics) == (gone.conditions, gone.topics)
    assert scripts[3].go_on().participant.status == "finished"


def test_nothing_is_stored_before_consent(exploratory, client):
    assert b"I agree" in client.get(exploratory.link).content
    assert b"nothing has been recorded" in client.post(exploratory.link, {"consent": "no"}).content
    assert not (Participant.objects.exists() or Event.objects.exists())
    assert User.objects.count() == 1


def test_only_an_open_study_admits(exploratory, client):
    script = joined(exploratory)
    lifecycle.close(exploratory)
    assert b"has closed" in client.post(exploratory.link, YES).content
    assert script.go_on().participant.finished


def test_a_panel_id_gives_one_turn_and_never_resumes(exploratory, client):
    address = "https://panel.example/done?cc={code}&id={panel_id}"
    Study.objects.update(panel_parameter="PID", completion_code="C0DE", return_url=address)
    for lacking in ("", "?PID=", "?PID={{%PROLIFIC_PID%}}", "?PID=%00"):
        assert b"lacks your panel" in client.post(exploratory.link + lacking, YES).content
    assert client.post(exploratory.link + "?PID=a%26b", YES).url == "/study/step/1/"
    assert client.get(exploratory.link + "?PID=a%26b").url == "/study/step/1/"
    assert client.post(exploratory.link + "?PID=other", YES).status_code == 403
    elsewhere = Client()
    assert elsewhere.post(exploratory.link + "?PID=A%26B", YES).status_code == 403
    assert elsewhere.get("/study/step/1/").status_code == 403
    participant = Participant.objects.get()
    Participant.objects.update(position=len(participant.plan) - 1)
    page = client.get("/", follow=True).content
    assert b'href="https://panel.example/done?cc=C0DE&amp;id=a%26b"' in page


def test_a_personal_link_admits_once_and_resumes_anywhere(exploratory, client):
    Study.objects.update(has_shared_link=False)
    assert client.post(exploratory.link, YES).status_code == 403
    link = exploratory.links.create(note="Ada").link
    client.post(link, YES, follow=True)
    client.post("/study/step/1/", {"topic-a": "bees", "topic-b": "ants"})
    other = Client()
    assert other.get(link).url == "/study/step/2/"
    assert Participant.objects.count() == 1
    other.post("/study/withdraw/")
    assert b"has been used" in Client().post(link, YES).content


def test_a_signed_in_reader_keeps_their_account_and_session(exploratory, owner_client, feed):
    owner_client.post("/feeds/seeds/", {"paper": 200, "picked": "1"})
    assert b"signed in as owner" in owner_client.get(exploratory.link).content
    owner_client.post(exploratory.link, YES, follow=True)
    owner_client.post("/study/step/1/", {"topic-a": "bees", "topic-b": "ants"}, follow=True)
    seeds_page = owner_client.post("/study/step/2/", follow=True)
    assert seeds_page.context["seed_ids"] == []
    owner_client.post("/feeds/seeds/", {"paper": 7, "picked": "1"})
    assert owner_client.get(feed.get_absolute_url()).url == "/study/step/3/"
    for leaving in ("/study/pause/", "/study/withdraw/"):
        assert owner_client.get(exploratory.link).url == "/study/step/3/"
        owner_client.post(leaving)
        assert owner_client.get(feed.get_absolute_url()).status_code == 200
        assert owner_client.session["seeds"] == [200]


def test_withdrawal_erases_everything_but_the_count(exploratory):
    script = joined(exploratory)
    participant = script.go_on().participant
    script.send("post", "/study/withdraw/")
    for model in (Event, Answer, Measure, Feed):
        assert not model.objects.exists()
    assert not User.objects.filter(is_participant=True).exists()
    left = Participant.objects.get()
    assert (left.status, left.arm, left.consented, left.notes) == (
        "withdrawn", participant.arm, None, {},
    )  # fmt: skip
    assert left.pseudonym != participant.pseudonym
    assert script.client.post(exploratory.link, YES).status_code == 403
    assert Client().get(participant.resume_link).status_code == 404
