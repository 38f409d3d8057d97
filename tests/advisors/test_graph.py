import shutil
from dataclasses import replace
from io import StringIO

import numpy as np
import pytest
from django.core.management import call_command
from django_tasks_db.models import DBTaskResult
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.sparse import csr_array

from advisors import atlas, graphs, receivers, tasks
from advisors.atlas import open_atlas
from common.errors import Unavailable
from papers import meaning
from papers.corpus import current_corpus
from papers.formats.writing import FORMATS
from papers.samples import TOPICS, sample_records
from ranking.sparse import entries, largest_in_rows
from tests.fixtures.advisors import GRASPING, MUSIC, named, papers_by, ranked


def researchers():
    graph = open_atlas().graph
    return {graph.label(person): person for person in range(graph.researchers)}


@given(arrays(np.float32, (4, 6), elements=st.floats(-2, 2, width=32)), st.integers(1, 7))
def test_largest_in_rows_agrees_with_sorting(values, count):
    found = largest_in_rows(csr_array(values), count)
    for number, row in enumerate(values):
        columns, kept = entries(found, number)
        assert list(kept) == list(row[columns]) == sorted(row[row > 0], reverse=True)[:count]


def test_it_takes_enough_papers_and_a_recent_one(add_papers, settings):
    add_papers(
        papers_by(["Ada Active"], GRASPING, 2, year=2015)
        + papers_by(["Ada Active"], GRASPING, 1)
        + papers_by(["Ben Brief"], GRASPING, 2)
        + papers_by(["Rex Retired"], GRASPING, 5, year=2022)
    )
    assert set(researchers()) == {"Ada Active"}
    settings.ADVISOR_MIN_PAPERS, settings.ADVISOR_ACTIVE_YEARS = 2, 5
    tasks.update_the_graph.call()
    assert set(researchers()) == {"Ada Active", "Ben Brief", "Rex Retired"}


def test_only_the_latest_twenty_papers_and_closest_twenty_partners_count(add_papers, api):
    teams = [["Ada Active", f"{'Qw' * (n + 1)} Partner{'x' * n}"] for n in range(22)]
    recent = [paper for team in teams for paper in papers_by(team, GRASPING, 3)]
    recent = [replace(paper, title=f"{paper.title} n{n}") for n, paper in enumerate(recent)]
    add_papers(
        papers_by(["Ada Active"], MUSIC, 9, 2020) + papers_by(["Mo Muse"], MUSIC, 3) + recent
    )
    graph, ada = open_atlas().graph, researchers()["Ada Active"]
    assert len(graph.papers(ada)) == 75
    assert list(entries(graph.co_authors, ada)[1]) == [3] * 20
    assert [each["name"] for each in ranked(api, "beat tracking")] == ["Mo Muse"]


def test_one_lucky_paper_does_not_beat_a_body_of_work(sample_corpus, add_papers, api):
    lucky = papers_by(["Lu Lucky"], "We study robot grasping with robot grasping.", 1)
    slight = [replace(paper, abstract="") for paper in papers_by(["Lu Lucky"], "A b c", 2)]
    steady = papers_by(["Sol Steady"], GRASPING, 6) + papers_by(["Sol Steady"], MUSIC, 14)
    add_papers(lucky + slight + steady)
    results = ranked(api, "robot grasping")
    assert named(results, "Sol Steady")[0]["score"] > named(results, "Lu Lucky")[0]["score"] > 0


def test_each_topic_finds_its_own_people(sample_corpus, api):
    records = sample_records()
    assert len(researchers()) == len({name for each in records for name in each.authors})
    for topic in ("robot grasping", "protein design", "privacy", "software testing"):
        own = {records[position].authors[0] for position in TOPICS[topic]}
        assert {each["name"] for each in ranked(api, topic)[:5]} <= own


def test_private_records_enter_no_graph(add_papers, owner, api):
    add_papers(papers_by(["Pat Private"], MUSIC, 5), owner=owner)
    add_papers(papers_by(["Ada Active"], GRASPING, 3))
    assert set(researchers()) == {"Ada Active"}
    body = {"keywords": [{"keyword": "beat tracking"}]}
    assert api.post("/api/v1/advisors/rank/", body).status_code == 400


@pytest.mark.parametrize("count", [0, 1, 3])
def test_tiny_corpora(add_papers, api, count):
    add_papers(papers_by(["Ada Active"], GRASPING, count))
    assert [each["name"] for each in ranked(api, "grasping")] == ["Ada Active"] * (count == 3)
    assert (b"No advisors yet" in api.get("/advisors/").content) == (count < 3)
    assert api.get("/api/v1/advisors/keywords/?q=gra").status_code == 200


def test_the_graph_is_ready_when_import_papers_returns(db, tmp_path):
    file, output = tmp_path / "papers.bib", StringIO()
    file.write_text(FORMATS["bibtex"].write(papers_by(["Ada Active"], GRASPING, 3)))
    call_command("import_papers", file, stdout=output)
    assert graphs.stored_graph(current_corpus()).researchers == 1
    assert "advisors' graph: 1." in output.getvalue()


def test_a_large_corpus_keeps_its_last_graph_until_the_job_has_run(add_papers, monkeypatch):
    monkeypatch.setattr(atlas, "FEW_PAPERS", 0)
    monkeypatch.setattr(receivers, "FEW_PAPERS", 0)
    add_papers(papers_by(["Ada Active"], GRASPING, 3))
    assert DBTaskResult.objects.filter(task_path=tasks.update_the_graph.module_path).exists()
    with pytest.raises(Unavailable, match="being built"):
        open_atlas()
    tasks.update_the_graph.call()
    add_papers(papers_by(["Mo Muse"], MUSIC, 3))
    assert set(researchers()) == {"Ada Active"}
    tasks.update_the_graph.call()
    assert set(researchers()) == {"Ada Active", "Mo Muse"}


@pytest.mark.parametrize("harm", [shutil.rmtree, lambda folder: (folder / "people.npy").unlink()])
def test_a_lost_graph_is_built_again(sample_corpus, harm):
    folder = tasks.rebuild(sample_corpus).folder
    assert tasks.rebuild(sample_corpus).folder == folder
    harm(folder)
    assert len(researchers()) == 96
    assert not folder.exists()


def test_meaning_counts_once_the_papers_are_embedded(sample_corpus, api, monkeypatch, settings):
    """Here the model holds that protein design and robot grasping mean the same."""
    settings.MEANING_MODEL = "made-up"
    monkeypatch.setattr(meaning, "is_on", lambda: True)
    designer = sample_records()[TOPICS["protein design"][0]].authors[0]
    topics = np.arange(360) // 30
    topics[TOPICS["protein design"]] = topics[TOPICS["robot grasping"][0]]
    vectors, keys = np.eye(12)[topics], sample_corpus.index.keys

    def score():
        tasks.update_the_graph.call()
        return sum(each["score"] for each in named(ranked(api, "robot grasping"), designer))

    plain = score()
    meaning.embeddings().write(keys[:200], vectors[:200])
    assert score() == plain < 0.5
    meaning.embeddings().write(keys, vectors)
    assert score() > 1
