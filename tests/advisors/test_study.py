import os
import shutil
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from advisors import graphs
from advisors.atlas import open_atlas
from advisors.finder import Finder
from advisors.keywords import keywords_of_query
from advisors.models import Directory, Member
from advisors.naming import naming
from common.caches import OpenFolders
from papers.models import Paper
from papers.status import index_problem
from studies import cookies
from studies.advisor_task.activity import EXPLORING, READING, SEARCHING, WEIGHING, Task
from studies.advisor_task.pins import pin_of
from studies.advisor_task.results import advisor_task
from studies.advisor_task.step import thin_fields
from studies.analysis.results import Results
from studies.models import Participant
from studies.rehearsal.running import open_preset, rehearse
from tests.fixtures.advisors import ranked
from tests.fixtures.browser import assert_accessible
from tests.fixtures.studies import change, client_of, joined, only_condition
from whypaper.backups.restoring import restore_frozen_papers
from whypaper.backups.saving import back_up

START = datetime(2026, 1, 1, tzinfo=UTC)


@pytest.fixture
def study(sample_corpus, experimenter):
    return open_preset(experimenter, "advisors", name="Advisors", seed=1)


def task_of(*events):
    return Task(START, 100, [(START + timedelta(seconds=at), *rest) for at, *rest in events])


def test_shares_and_quarters_of_a_known_log():
    task = task_of(
        (0, "advisors_shown", {}),
        (10, "keyword_added", {"route": "search"}),
        (20, "keyword_added", {"route": "recommended"}),
        (30, "advisor_opened", {}),
        (60, "keyword_weighed", {"weight": 7}),
        (90, "advisor_picked", {}),
    )
    assert task.added() == {"search": 1, "recommended": 1, "details": 0}
    assert (task.share_of_actions(), task.share_of_time()) == (0.6, 0.6)
    expected = [(0, SEARCHING), (0, EXPLORING), (1, READING), (2, WEIGHING), (3, READING)]
    assert task.quarters() == Counter(expected)


@pytest.mark.parametrize(
    ("searched", "explored", "style"),
    [
        (0, 0, None),
        (3, 2, "Searchers"),
        (2, 2, "Neutrals"),
        (1, 2, "Neutrals"),
        (1, 3, "Explorers"),
    ],
)
def test_styles(searched, explored, style):
    routes = ["search"] * searched + ["details"] * explored
    assert task_of(*((1, "keyword_added", {"route": each}) for each in routes)).style() == style


def test_a_plain_query_is_cut_into_keywords(sample_corpus):
    found = keywords_of_query(
        Finder().atlas, "differential privacy and beat tracking, xyzzy grasping"
    )
    assert [each.name for each in found] == ["differential privacy", "beat tracking", "grasping"]


def test_a_rehearsal_fills_four_orders_and_the_results(study, experimenter):
    rehearse(study, 4)
    people = study.participants.all()
    orders = {tuple((s.condition_key, s.topic_key) for s in person.plan) for person in people}
    assert len(orders) == 4
    assert all(person.answers.filter(item__startswith="reason").count() == 10 for person in people)
    results = Results(study, Participant.Kind.SIMULATED)
    observed = results.observations()
    assert set(observed["task-details"]["plain"].values()) == {5}
    assert set(observed["task-sliders"]) == set(observed["F1"]) == {"profile"}
    section = advisor_task(results)
    assert sum(style["count"] for style in section["styles"]) == 4
    assert sum(section["slider_positions"].values()) == 4
    assert set(section["quarters"]["Plain search"]) == {SEARCHING, READING}
    address = reverse("admin:studies_study_results", args=[study.pk])
    page = client_of(experimenter).get(address, {"simulated": "1"})
    assert b"Adding by exploring" in page.content


def test_an_open_study_shows_the_same_whatever_admins_do(
    sample_corpus, experimenter, admin_client, api, monkeypatch
):
    def opened(name):
        study = open_preset(experimenter, "advisors", name=name, seed=1)
        only_condition(study, "plain")
        change(study, "steps", "task", categories=["ai = cs.RO", "systems = cs.RO"])
        return study

    def shown(study):
        script = joined(study, study.participants.count())
        script.go_on(until="find_advisors")
        listed = script.client.post(reverse("advisors:search"), {"query": "grasping"})
        details = script.client.get(reverse("advisors:details"), {"advisor": second["id"]})
        return listed.content.decode(), details.content.decode()

    first, second, *_ = ranked(api, "grasping")
    study, unvisited = opened("Running"), opened("Unvisited")
    before = shown(study)
    assert first["name"] in before[0]
    assert second["name"] in before[0]
    merge = {"person": [first["id"], second["id"]]}
    admin_client.post(reverse("admin:advisors_identity_add"), merge)
    later = shown(opened("Later"))
    assert (first["name"] in later[0]) != (second["name"] in later[0])

    graph, directory = open_atlas().graph, Directory.objects.create(name="Lab")
    person = naming(graph, graph.find(first["name"]))
    Member.objects.create(directory=directory, affiliation="Elsewhere", **person)
    Paper.objects.update(title="Edited")
    shutil.rmtree(graphs.root())  # as after a restore
    monkeypatch.setattr("advisors.atlas._open", OpenFolders(most=4))
    assert shown(study) == shown(unvisited) == before


def test_a_field_without_researchers_is_named(study):
    assert not thin_fields(study)
    change(study, "steps", "task", categories=["ai = cs.XX"])
    assert thin_fields(study) == ["The field of “ai” has 0 researchers here, and the task needs 5."]


@pytest.mark.usefixtures("transactional_db")
def test_the_plain_search_in_a_browser(study, open_page, live_server):
    only_condition(study, "plain")
    change(study, "steps", "task", count=1, categories=["ai = cs.RO", "systems = cs.RO"])
    script = joined(study)
    step = script.go_on(until="find_advisors")
    for route in ("suggest", "about", "page"):
        assert script.client.get(reverse(f"advisors:{route}")).url == step.url
    page = open_page()
    name = cookies.active_name()
    value = script.client.cookies[name].value
    page.context.add_cookies([{"name": name, "value": value, "url": live_server.url}])
    page.goto(step.url)
    page.get_by_label("Keywords").fill("grasping privacy")
    page.keyboard.press("Enter")
    expect(page.locator("#results")).to_contain_text("8 researchers for grasping privacy")
    assert_accessible(page)
    page.get_by_role("button", name="Details of").first.click()
    details = page.locator("#details")
    expect(details).to_contain_text("Interests")
    expect(page.locator(".keyword, [type=range]")).to_have_count(0)
    page.evaluate(
        "addEventListener('click', (event) => event.target.href && event.preventDefault())"
    )
    details.get_by_role("link", name="Search Google Scholar").click()
    details.get_by_role("button", name="Shortlist").click()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Finish").click()
    expect(page.locator(".notice")).to_contain_text("say why you chose")
    page.get_by_placeholder("Why this advisor?").fill("Hands")
    page.get_by_role("button", name="Finish").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("About the system")
    measures = dict(step.participant.measures.values_list("name", "value"))
    assert [measures[f"task-{name}"] for name in ("queries", "added", "details", "links")] == [
        1,
        2,
        1,
        1,
    ]
    assert step.participant.answers.get(item="reason-1").value == "Hands"


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("is_cut", [False, True])
def test_a_lost_pin_stops_the_study_and_comes_back_from_a_backup(study, tmp_path, is_cut):
    only_condition(study, "plain")
    script = joined(study)
    step = script.go_on("find_advisors")
    script.client.post(reverse("advisors:search"), {"query": "learning"})
    folder = graphs.pinned_folder(study.generation, pin_of(study))
    back_up(tmp_path / "nightly")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    if is_cut:
        os.truncate(folder / "ends.npy", 100)
    else:
        shutil.rmtree(folder)
    refused = script.client.get(step.url)
    assert refused.status_code == 503 and "is saved" in refused.text
    assert "--frozen-papers" in index_problem()

    back_up(tmp_path / "nightly")
    assert restore_frozen_papers(tmp_path / "nightly") == 1
    if is_cut:
        (folder / ".ends.npy.damaged").unlink()
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
    assert script.client.get(step.url).status_code == 200 and not index_problem()
