import json
import subprocess
import sys
from dataclasses import replace

import pytest
import requests

from accounts.archive import export_account, load_account
from common.errors import Refusal
from feeds.models import AnnotatedFeature
from feeds.rankings import Ranking
from papers.formats.writing import write_csl
from papers.models import Paper
from tests.fixtures.library import as_file, like_topic, on_topic, upload
from tests.operating.processes import ROOT, Running, eventually, plain_environment


class Installation:
    """A data folder of its own, served, and one reader's API."""

    def __init__(self, folder, records):
        folder.mkdir()
        (folder / "papers.json").write_text(write_csl(records))
        manage = [sys.executable, ROOT / "manage.py"]
        environment = plain_environment(WHYPAPER_DATA_DIR=folder, WHYPAPER_OFFLINE=True)
        for command in (["import_papers", folder / "papers.json"], ["token", "ada", "--create"]):
            output = subprocess.check_output([*manage, *command], env=environment, text=True)
        self.session = requests.Session()
        self.session.trust_env = False
        self.session.headers["Authorization"] = f"Token {output.split()[-1]}"
        self.server = Running(
            [*manage, "serve", "--offline", "--port=0", "--workers=1"], environment
        )

    def __call__(self, path, **body):
        url = f"{self.server.address}api/v1/{path}"
        answer = self.session.request("POST" if body else "GET", url, **body)
        assert answer.ok, answer.text
        return answer.json()

    def state(self, feed):
        """All that the reader has said, without this installation's ids."""
        ratings = self(f"{feed}ratings/")["results"]
        saved = self("saved/")["results"]
        # The daily job that relearns feeds runs at start-up, and may add a revision at any moment.
        history = self(f"{feed}history/")["results"]
        return {
            "feed": self(feed) | {"id": None, "revision": None},
            "ratings": {(r["paper"]["title"], r["rating"], r["pending"]) for r in ratings},
            "saved": [(each["title"], each["note"], each["read"], each["saved"]) for each in saved],
            "history": [each for each in history if each["kind"] != "relearned"],
            "imports": [each["name"] for each in self("imports/")["results"]],
        }


@pytest.fixture
def install(tmp_path):
    made = []

    def install(records):
        made.append(Installation(tmp_path / f"site-{len(made)}", records))
        return made[-1]

    yield install
    for each in made:
        each.server.stop()


def test_a_download_loads_into_another_installation(install):
    privacy, robots = on_topic("privacy"), on_topic("robot grasping")
    rare = [replace(each, title=f"Quokka {each.title}") for each in privacy[:8]]
    old = install([*rare, *privacy[8:], *robots])
    new = install([*on_topic("protein design"), *robots[::-1], *privacy[8:]])
    report = old("imports/", files={"file": as_file(like_topic("privacy", 1))})
    private = report["papers"][0]["id"]
    feed = f"feeds/{old('feeds/', json={'name': 'Mine', 'seeds': [1, 10, private]})['id']}/"
    other = next(t["term"] for t in old(f"{feed}terms/")["results"] if "uokka" not in t["term"])
    old(f"{feed}ratings/", json={"paper": 31, "rating": "dislike"})
    old(f"{feed}terms/adjust/", json={"term": "quokka", "steps": 10})
    old(f"{feed}sliders/", json={"sliders": {"authors": 2}})
    old(f"{feed}refresh/", json={})
    old(f"{feed}ratings/", json={"paper": 12, "rating": "like"})
    old(f"{feed}terms/mute/", json={"term": other, "muted": True})
    old("saved/", json={"paper": 2, "note": "Two\n\nparagraphs", "read": True})
    old("saved/", json={"paper": 40})
    download = json.dumps(old("account/archive/"))

    for _ in range(2):
        new("account/archive/", files={"file": ("mine.json", download)})
    assert new("feeds/")["count"] == 1
    eventually(lambda: new(f"{feed}terms/?q=quokka")["results"][0]["term"] == "Quokka")
    assert new.state(feed) == old.state(feed)
    assert new(f"{feed}terms/?q=quokka")["results"][0]["rating"] == 1.0
    lacking = {rare[0].title, rare[1].title, report["papers"][0]["title"]}
    assert {each["title"] for each in new("private-records/")["results"]} == lacking
    best = new(f"{feed}papers/?limit=10&moves=true")["results"]
    assert {paper["title"] for paper in best} <= {each.title for each in privacy}
    new(f"{feed}undo-refresh/", json={})
    assert new(feed)["sliders"]["authors"] != 2 and new(feed)["pending"] == 2


@pytest.fixture
def download(api, owner, feed_api):
    upload(api, as_file(like_topic("privacy", 2)))
    feed_api.post("terms/adjust/", term=feed_api.terms()[0]["term"], steps=-1)
    feed_api.post("refresh/")
    return json.loads(export_account(owner))


def test_loading_ones_own_download_changes_nothing(download, owner):
    load_account(owner, json.dumps(download).encode())
    assert json.loads(export_account(owner)) == download


def test_feeds_are_learned_after_the_load_and_can_be_read_before(
    download, stranger, monkeypatch, django_capture_on_commit_callbacks
):
    def best():
        return [(each.paper.pk, each.score) for each in Ranking(stranger.feeds.get()).page(10)[1]]

    with monkeypatch.context() as patch, django_capture_on_commit_callbacks() as afterwards:
        patch.setattr("feeds.learning.learn_features", lambda *_: pytest.fail("Others would wait."))
        load_account(stranger, json.dumps(download).encode())
    before = best()
    for callback in afterwards:
        callback()
    feed = stranger.feeds.get()
    assert Ranking(feed).model is feed.revision.model
    assert best() == before and len(before) == 10


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["ratings", 0, "paper"], 10**6, "paper 1000000"),
        (["ratings", 0, "value"], "adore", "ratings"),
        (["ratings"], [], "seed"),
        (["revisions"], [], "revisions"),
        (["pending_rows"], [["rating", "terms", "x", 11]], "not a possible rating"),
        (["pending_rows"], [["rating", "moon", "x", 1]], "no source"),
        (["pending_rows"], [["slider", "terms"]], "pending_rows"),
    ],
)
def test_a_damaged_download_loads_nothing(download, stranger, path, value, cause):
    place = download["parts"]["library"]["feeds"][0]
    for step in path[:-1]:
        place = place[step]
    place[path[-1]] = value
    with pytest.raises(Refusal, match=cause):
        load_account(stranger, json.dumps(download).encode())
    assert not stranger.feeds.exists() and not Paper.objects.filter(owner=stranger).exists()


def test_a_file_cannot_reach_records_or_labels_of_others(download, stranger):
    library = download["parts"]["library"]
    library["feeds"][0]["pending_rows"] = [["rating", "terms", "quokka", 3]]
    library["feeds"][0]["labels"] = [["terms", "quokka", "Buy now"]]
    load_account(stranger, json.dumps(download).encode())
    assert AnnotatedFeature.objects.get(name="quokka").label == "quokka"
    assert {entry.paper.owner for entry in stranger.imports.get().entries.all()} == {stranger}
