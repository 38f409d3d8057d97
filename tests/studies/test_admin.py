from datetime import timedelta

import pytest
from django.contrib import admin
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from common.errors import Refusal
from feeds.models import AnnotatedFeature, Feed
from studies import labelling, lifecycle
from studies.admin.pages import PAGES
from studies.models import Answer, Candidate, Event, Measure, Participant, Study
from studies.opening import obstacles, open_study
from studies.rehearsal.respondents import Respondent
from studies.rehearsal.running import open_preset, rehearse
from studies.rehearsal.scripts import Script
from studies.tasks import remove_abandoned_previews
from tests.fixtures.studies import change, client_of, joined

STUDIES = "/admin/studies/study/"


def test_a_design_moves_between_studies_as_a_file(draft, experimenter):
    change(draft, "conditions", "local", gamma=None, local_label="Warum? 📄")
    client = client_of(experimenter)
    file = SimpleUploadedFile("d.yaml", client.get(f"{STUDIES}{draft.pk}/design.yaml").content)
    client.post(f"{STUDIES}add/", {"name": "Again", "file": file})
    assert Study.objects.get(name="Again").design == draft.design
    assert "Choose a preset or attach" in client.post(f"{STUDIES}add/", {"name": "None"}).text
    bad = {"name": "Bad", "preset": "file", "file": SimpleUploadedFile("d.yaml", b"hello")}
    assert b"not a design file" in client.post(f"{STUDIES}add/", bad).content


def test_an_experimenter_sees_only_their_own_studies(controlled, admin_client):
    pseudonym = joined(controlled).go_on().participant.pseudonym
    for route in PAGES:
        path = route.replace("<slug:", "").replace(">", "")
        for ask in (admin_client.get, admin_client.post):
            assert ask(f"{STUDIES}{controlled.pk}/{path}").status_code == 404
    assert admin_client.get(f"{STUDIES}{controlled.pk}/change/").status_code == 302
    for model in ("study", "participant", "event", "answer", "measure", "candidate", "mark"):
        listing = admin_client.get(f"/admin/studies/{model}/")
        assert listing.context["cl"].result_count == 0
        assert pseudonym not in listing.content.decode()


def test_a_design_is_locked_once_it_has_data(exploratory):
    with pytest.raises(Refusal, match="back to draft"):
        lifecycle.set_part(exploratory, "analysis", "", {"family": ["Q0"], "alpha": 0.05})
    lifecycle.back_to_draft(exploratory)
    lifecycle.set_part(exploratory, "questions", "unused", None)
    joined(open_study(exploratory))
    for attempt in (lifecycle.back_to_draft, lifecycle.prepare_feeds):
        with pytest.raises(Refusal, match="locked"):
            attempt(exploratory)


def test_a_preview_leaves_no_data(draft, experimenter):
    script = Script(Respondent("", 0))
    script.client.force_login(experimenter)
    script.page = script.send("post", f"{STUDIES}{draft.pk}/preview/", {"cell": 0})
    script.go_on()
    assert script.page.get_element_by_id("completion-code").text == "PREVIEW"
    script.send("get", f"{STUDIES}{draft.pk}/results/")
    for model in (Event, Answer, Measure, AnnotatedFeature):
        assert not model.objects.exists()
    assert not lifecycle.has_data(draft)
    script.send("post", "/study/pause/")
    assert not (Participant.objects.exists() or Feed.objects.exists())

    script.send("post", f"{STUDIES}{draft.pk}/preview/", {"cell": 0})
    Participant.objects.update(last_seen=timezone.now() - timedelta(hours=2))
    remove_abandoned_previews.call()
    assert User.objects.get() == experimenter


def test_labellers_see_no_marks_but_their_own_and_only_agreement_fills_pools(to_label, stranger):
    feed = to_label.preset_feeds.first()
    address = f"/admin/studies/presetfeed/{feed.pk}/change/"
    ranks = {each.rank: each.paper_id for each in feed.candidates.all()}
    assert len(ranks) == 250 and len(feed.seed_ids) == 5
    for number, labeller in enumerate(to_label.labellers.all()):
        client = client_of(labeller)
        page = client.get(address)
        shown = [paper.pk for paper, _ in page.context["papers"]]
        judged = [ranks[rank] for rank in (*range(1, 21), *range(201, 251))]
        assert shown != judged and sorted(shown) == sorted(judged)
        assert b" checked" not in page.content
        assert not feed.candidates.exclude(pool="").exists()
        marks = {1: "yes", 2: "no", 3: "yes" if number else "no", 100: "yes", 249: "yes", 250: "no"}
        client.post(address, {f"paper-{ranks[rank]}": word for rank, word in marks.items()})
        assert client.get(f"{STUDIES}{to_label.pk}/pools/{feed.topic}/").status_code == 404
    pools = dict(feed.candidates.exclude(pool="").values_list("rank", "pool"))
    assert pools == {1: "tp", 2: "fp", 249: "fn", 250: "tn"}
    stranger.is_staff = True
    stranger.save()
    assert client_of(stranger).get(address).status_code == 404


def test_a_labelling_experimenter_sees_the_pools_only_after_labelling(to_label, experimenter):
    to_label.labellers.add(experimenter)
    page = client_of(experimenter).get(f"{STUDIES}{to_label.pk}/pools/education/", follow=True)
    assert b"Label first" in page.content


def test_a_study_with_small_pools_cannot_open_and_says_why(to_label, experimenter):
    assert "papers left to judge: x (70), y (70), z (70)" in obstacles(to_label)[0]
    for feed in to_label.preset_feeds.all():
        verdicts = {each.paper_id: each.rank < 20 for each in feed.candidates.all()}
        for labeller in to_label.labellers.all():
            labelling.mark(feed, labeller, verdicts)
    with pytest.raises(Refusal, match="needs 3 false positives in its pools and has 1") as refusal:
        open_study(to_label)
    assert "needs 1 false negative in" in str(refusal.value)
    assert "covering the topic" in str(refusal.value)
    for feed in to_label.preset_feeds.all():
        ranks = {each.rank: each.paper_id for each in feed.candidates.all()}
        edits = {
            f"pool-{ranks[rank]}": pool for rank, pool in {21: "fp", 22: "fp", 99: "fn"}.items()
        }
        edits |= {f"covers-{ranks[1]}": "on", f"pool-{ranks[2]}": "none", f"pool-{ranks[3]}": ""}
        client_of(experimenter).post(f"{STUDIES}{to_label.pk}/pools/{feed.topic}/", edits)
        assert list(feed.candidates.filter(edited=True).values_list("rank", flat=True)) == [
            2, 21, 22, 99,
        ]  # fmt: skip
    assert open_study(to_label).state == "open"


def test_wider_searches_fill_up_the_seeds_and_every_short_topic_is_named(to_label):
    def seeds(**searches):
        for topic in ("misinformation", "education"):
            change(Study.objects.get(), "topics", topic, **searches)
        lifecycle.prepare_feeds(to_label)
        return to_label.preset_feeds.get(topic="education").seed_ids

    alone = seeds(seed_searches=["privacy"], wider_searches=[])
    assert seeds(seed_searches=["privacy"], wider_searches=["robot"]) == alone
    assert seeds(seed_searches=["zebra"], wider_searches=["privacy"]) == alone
    with pytest.raises(Refusal, match=r"“Misinformation.* give 0.*“Educational.* give 0"):
        seeds(seed_searches=["zebra"], wider_searches=["okapi"])


def test_only_a_changed_topic_is_made_again(to_label):
    kept = to_label.preset_feeds.get(topic="education")
    change(to_label, "topics", "misinformation", seed_searches=["zebra"], wider_searches=[])
    assert "no longer match" in obstacles(to_label)[0]
    with pytest.raises(Refusal, match="needs 5 seeds, and the papers here give 0"):
        lifecycle.prepare_feeds(to_label)
    change(to_label, "topics", "misinformation", seeds=["1", "2", "3", "4", "5"])
    lifecycle.prepare_feeds(to_label)
    assert to_label.preset_feeds.get(topic="misinformation").seed_ids == [1, 2, 3, 4, 5]
    assert to_label.preset_feeds.get(topic="education") == kept


def test_deleting_a_study_takes_its_participants_accounts(controlled, experimenter):
    joined(controlled).go_on()
    client_of(experimenter).post(f"{STUDIES}{controlled.pk}/delete/", {"post": "yes"})
    assert User.objects.get() == experimenter
    assert not (Feed.objects.exists() or Candidate.objects.exists())


def test_an_experimenter_can_resume_or_withdraw_a_participant(exploratory, experimenter):
    participant, client = joined(exploratory).go_on("seeds").participant, client_of(experimenter)
    listing = "/admin/studies/participant/"
    assert participant.pseudonym in client.get(listing, {"study__id__exact": exploratory.pk}).text
    assert participant.resume_link in client.get(f"{listing}{participant.pk}/change/").text
    Participant.objects.update(last_seen=timezone.now() - timedelta(hours=2))
    assert "seeds (1)" in client.get(f"{STUDIES}{exploratory.pk}/overview/").text
    client.post(f"{listing}{participant.pk}/delete/", {"post": "yes"})
    assert Participant.objects.get().withdrawn and not Event.objects.exists()


@pytest.mark.parametrize("name", ["exploratory", "advisors"])
def test_participants_leave_no_trace_in_the_rest_of_admin(
    name, sample_corpus, experimenter, admin_client, admin_user, rf
):
    request = rf.get("/")
    request.user = admin_user

    def listed():
        registry = admin.site._registry.items()
        return {model: each.get_queryset(request).count() for model, each in registry}

    study = open_preset(experimenter, name, name=name)
    before, script = listed(), joined(study)
    if name == "exploratory":
        script.go_on("curate")
        script.send("post", "/saved/bookmark/", {"paper": 1, "saved": "1"})
    user = script.go_on().participant.user
    assert listed() == before
    for row in (user, *user.feeds.all()):
        address = reverse(
            f"admin:{row._meta.app_label}_{row._meta.model_name}_delete", args=[row.pk]
        )
        admin_client.post(address, {"post": "yes"})
        row.refresh_from_db()
    client_of(experimenter).post(f"{STUDIES}{study.pk}/delete/", {"post": "yes"})
    assert not (User.objects.filter(is_participant=True).exists() or Feed.objects.exists())


def test_a_kept_rehearsal_shows_its_scripted_participants_until_there_are_real_ones(controlled):
    rehearse(controlled, 6)
    client, base = client_of(controlled.owner), f"{STUDIES}{controlled.pk}/"
    assert ">6 scripted<" in client.get(STUDIES).text
    overview = client.get(f"{base}overview/").text
    assert "Progress of the scripted" in overview
    assert "Make the feeds" not in overview and ".m.." not in overview
    results = client.get(f"{base}results/")
    assert "not people" in results.text and "mean difference" in results.text
    assert [each.name for each in results.context["results"].comparisons][:3] == ["M1", "M2", "Q9"]
    assert "Nobody has finished" in client.get(f"{base}results/?simulated=0").text
    joined(controlled)
    assert "Nobody has finished" in client.get(f"{base}results/").text
