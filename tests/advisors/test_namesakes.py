from dataclasses import replace

import pytest
from django.urls import reverse

from advisors import tasks
from advisors.atlas import open_atlas
from advisors.models import Identity
from advisors.naming import handle_of
from papers.corpus import current_corpus
from papers.indexing import update_index
from papers.models import Paper
from papers.samples import sample_records
from ranking.people.finding import papers_of
from tests.fixtures.advisors import GRASPING, MUSIC, named, papers_by, ranked

DECIDE = reverse("admin:advisors_identity_add")


@pytest.fixture
def common_name(sample_corpus):
    """One that nobody in the sample has, made of its commonest given and family names."""
    names = sorted({tuple(n.split()) for each in sample_records() for n in each.authors})
    given, family = (max(half, key=half.count) for half in list(zip(*names, strict=True))[:2])
    return f"{given} {family}" if (given, family) not in names else f"{given} {names[0][1]}"


@pytest.fixture
def namesakes(common_name, add_papers):
    add_papers(
        papers_by([common_name, "Gert Gripper"], GRASPING, 4)
        + papers_by([common_name], GRASPING, 1)
        + papers_by([common_name, "Mo Muse"], MUSIC, 3)
    )
    return common_name


def sizes(name):
    graph = open_atlas().graph
    return [len(graph.papers(person)) for person in graph.bearers(name)]


def handles(name):
    graph = open_atlas().graph
    return [handle_of(graph.bylines(person)) for person in graph.bearers(name)]


def test_a_common_name_is_split_by_co_authors_and_topics(namesakes):
    assert sizes(namesakes) == [5, 3]


def test_a_rare_name_is_one_person_in_any_spelling(sample_corpus, add_papers):
    add_papers(papers_by(["Zoë Quöx"], GRASPING, 2) + papers_by(["Zoe Quox"], MUSIC, 2))
    assert sizes("zoe quox") == [4]


def test_papers_of_goes_by_co_authors_or_text(namesakes):
    index = current_corpus().index
    assert len(papers_of(index, namesakes, ["Mo Muse"])) == 3
    assert len(papers_of(index, namesakes, text=GRASPING)) == 5
    assert len(papers_of(index, "Nobody Known")) == 0


def test_ids_part_a_rare_name_and_join_two_names(sample_corpus, add_papers):
    add_papers(
        papers_by(["Zoe Quox"], GRASPING, 3, author_ids=("A1",))
        + papers_by(["Zoe Quox"], MUSIC, 3, author_ids=("A2",))
        + papers_by(["Zoe Quox"], MUSIC, 1, year=2025)
        + papers_by(["Zoe Married"], MUSIC, 2, author_ids=("A2",))
    )
    assert sizes("Zoe Quox") == [6, 3]


def test_a_merge_outlasts_rebuilds_and_can_be_taken_back(
    namesakes, admin_client, add_papers, django_capture_on_commit_callbacks
):
    assert b"Mo Muse" in admin_client.get(DECIDE, {"names": namesakes}).content
    admin_client.post(DECIDE, {"person": handles(namesakes)})
    assert sizes(namesakes) == [8]
    add_papers(papers_by([namesakes, "Mo Muse"], MUSIC, 1, year=2025))
    update_index(full=True)
    assert sizes(namesakes) == [9]
    with django_capture_on_commit_callbacks(execute=True):
        undo = reverse("admin:advisors_identity_delete", args=[Identity.objects.get().pk])
        admin_client.post(undo, {"post": "yes"})
    assert sizes(namesakes) == [5, 4]


def test_a_split_overrules_ids_and_new_papers_follow_it(sample_corpus, admin_client, add_papers):
    ids = {"author_ids": ("A1",)}
    add_papers(papers_by(["Zoe Quox"], GRASPING, 5, **ids))
    music = add_papers(papers_by(["Zoe Quox"], MUSIC, 3, **ids))
    admin_client.post(DECIDE, {"paper": [handle_of({"zoe quox": [each.work]}) for each in music]})
    assert sizes("Zoe Quox") == [5, 3]
    add_papers(papers_by(["Zoe Quox"], MUSIC, 1, year=2025, **ids))
    assert sizes("Zoe Quox") == [5, 4]


def test_a_merge_of_two_ids_takes_in_their_later_papers(sample_corpus, admin_client, add_papers):
    first = papers_by(["Zoe Quox"], GRASPING, 4, author_ids=("A1",))
    add_papers(first[:3] + papers_by(["Z. Quox"], MUSIC, 3, author_ids=("A2",)))
    admin_client.post(DECIDE, {"person": handles("Zoe Quox") + handles("Z. Quox")})
    add_papers([replace(first[3], authors=("Zoe B. Quox",))])
    assert sizes("Z. Quox") == [7]


def test_deciding_takes_a_choice_and_a_permission(namesakes, admin_client, owner, client):
    assert admin_client.post(DECIDE, {"paper": "nobody"}).status_code == 400
    owner.is_staff = True
    owner.save()
    client.force_login(owner)
    assert client.post(DECIDE, {"person": handles(namesakes)}).status_code == 403
    assert not Identity.objects.exists()


def test_a_shortlist_keeps_the_right_namesake_through_rebuilds(namesakes, api, add_papers):
    add_papers(papers_by([namesakes, "Mo Muse"], MUSIC, 1, year=2024))
    musician = named(ranked(api, "beat tracking"), namesakes)[0]
    api.post("/api/v1/advisors/shortlist/", {"advisor": musician["id"], "note": "Music"})
    Paper.objects.filter(published__year=2024).delete()
    add_papers(papers_by([namesakes, "Gert Gripper"], GRASPING, 3, year=2023))
    update_index(full=True)
    tasks.update_the_graph.call()
    [pick] = api.get("/api/v1/advisors/shortlist/").data["results"]
    details = api.get(f"/api/v1/advisors/people/{pick['advisor']}/").data
    assert [each["name"] for each in details["co_authors"]] == ["Mo Muse"]

    Paper.objects.filter(abstract=MUSIC).delete()
    update_index()
    [pick] = api.get("/api/v1/advisors/shortlist/").data["results"]
    assert (pick["advisor"], pick["name"], pick["note"]) == (None, namesakes, "Music")
    assert b"no longer listed" in api.get("/advisors/").content


def test_a_decision_waits_for_one_that_it_could_undo(namesakes, admin_client, monkeypatch):
    first, second = handles(namesakes)
    [third] = handles("Mo Muse")
    monkeypatch.setattr("advisors.atlas.FEW_PAPERS", 0)  # so the graph is left to a job
    admin_client.post(DECIDE, {"person": [first, second]})
    refused = admin_client.post(DECIDE, {"person": [first, third]})
    assert b"does not show the last decision" in refused.content
    tasks.update_the_graph.call()
    admin_client.post(DECIDE, {"person": [first, third]})
    assert len(Identity.objects.get().bylines["mo muse"]) == 3
    assert len(Identity.objects.get().bylines[namesakes.lower()]) == 8


def test_looking_a_name_up_offers_its_other_spellings(sample_corpus, admin_client, add_papers):
    add_papers(papers_by(["Zoe Quox"], MUSIC, 3) + papers_by(["Zoë B. Quox"], GRASPING, 3))
    for typed in ("Quox", "zoe quox"):
        assert "Zoë B. Quox" in admin_client.get(DECIDE, {"names": typed}).context["spellings"]


def test_a_few_keywords_tell_namesakes_apart_if_one_leads_clearly(namesakes, monkeypatch):
    graph = open_atlas().graph
    strictest = lambda common: common * 0 + 0.6  # noqa: E731 - as for the commonest names
    monkeypatch.setattr("ranking.people.namesakes.least_resemblance", strictest)
    assert graph.find(namesakes, text="beat tracking") is None
    assert len(graph.papers(graph.find(namesakes, text="beat tracking", is_keywords=True))) == 3
    assert graph.find(namesakes, text="protein design", is_keywords=True) is None
