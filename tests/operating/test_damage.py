"""Files that are cut while they are mapped, and what the health address says of the index."""

import os
import shutil

import numpy as np
import pytest
from django.db import OperationalError, connection
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from common.caches import OpenFolders
from common.schedule import INTERVALS
from papers import generations
from papers.indexing import update_index
from ranking.embeddings import Embeddings
from tests.operating.processes import eventually
from tests.operating.sites import SERVE, Remote
from whypaper.health import IDLE_WORKERS
from whypaper.jobs.schedule import enqueue_due
from whypaper.models import ScheduledJob


def cut(folder, pattern):
    files = list(folder.glob(pattern))
    assert files
    for path in files:
        os.truncate(path, 0)


@pytest.mark.parametrize("files", ["index/*/ranking/*.npy", "index/*/search/*.idx"])
def test_an_index_cut_while_in_use_is_named_and_rebuilt(on_test_database, feed, settings, files):
    site = on_test_database(*SERVE, "--no-worker")
    reader = Remote(feed).at(site)
    before = reader.ranking(), reader.finds("privacy")
    cut(settings.DATA_DIR, files)
    for refusal in (reader.send("papers/", q="privacy"), reader.send(f"{reader.feed}papers/")):
        assert (refusal.status_code, "is damaged" in refusal.json()["detail"]) == (503, True)
    on_test_database("worker")
    eventually(lambda: reader.send(f"{reader.feed}papers/").ok)
    assert (reader.ranking(), reader.finds("privacy")) == before
    assert "SIGBUS" not in site.output


def test_a_graph_and_an_atlas_cut_while_in_use_are_rebuilt(
    on_test_database, feed, visitor, settings
):
    visitor.bookmark("1")
    reader = Remote(feed).at(on_test_database(*SERVE, "--no-worker"))

    def answers():
        advisors = reader.call("advisors/rank/", {"keywords": [{"keyword": "privacy"}]})
        return advisors["results"], reader.call("conferences/made-up/papers/")["results"]

    before = answers()
    assert all(before)
    for files in (
        "advisors/*/*.npy",
        "conferences/**/index/*.npy",
        "conferences/**/arrays/*.npy",
    ):
        cut(settings.DATA_DIR, files)
        assert answers() == before


@pytest.mark.parametrize(("size", "missing"), [(0, [0, 5_000]), (1, [0, 5_000]), (9, [5_000])])
def test_embeddings_cut_while_in_use_are_missing_and_can_be_written_again(tmp_path, size, missing):
    store, keys = Embeddings(tmp_path / "vectors"), [0, 5_000]
    store.write(keys, np.eye(2))
    assert not store.missing(keys)
    os.truncate(store.path, size)
    assert store.missing(keys) == missing
    store.write(keys, np.eye(2))
    assert store.vectors(keys) == pytest.approx(np.eye(2))


def test_a_folder_is_opened_once_and_let_go_when_it_is_removed(tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    for folder in (first, second):
        folder.mkdir()
        (folder / "file").write_text("whole")
    folders = OpenFolders(most=2)
    kept = folders.get(first, object)
    descriptors = len(os.listdir("/dev/fd"))  # noqa: PTH208
    assert folders.get(first, object) is kept
    shutil.rmtree(first)
    folders.get(second, object)
    assert len(os.listdir("/dev/fd")) <= descriptors  # noqa: PTH208


def health(client):
    """The status for a load balancer, that for a monitor, and the body."""
    lenient, strict = client.get("/health/"), client.get("/health/?strict")
    assert lenient.json() == strict.json()
    return lenient.status_code, strict.status_code, " ".join(lenient.json().values())


def test_a_site_without_papers_is_healthy(client, db):
    assert health(client) == (200, 200, "ok")


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda newest: shutil.rmtree(newest.parent), "is being built"),
        (
            lambda newest: cut(newest.parent, "*/ranking/keys.npy"),
            "damaged and is being rebuilt",
        ),
        (lambda newest: cut(newest, "ranking/keys.npy"), "an older one is in use"),
    ],
)
def test_health_names_a_lost_index_but_keeps_the_node_in_service(
    client, sample_corpus, damage, words
):
    newest = generations.folder_of(update_index(full=True).name)
    assert health(client) == (200, 200, "ok")
    damage(newest)
    lenient, strict, body = health(client)
    assert (lenient, strict, body.startswith("degraded"), words in body) == (200, 503, True, True)
    DBTaskResult.objects.filter(task_path="papers.tasks.update_the_index")[0].task.call()
    assert health(client) == (200, 200, "ok")


def test_health_names_an_index_folder_that_cannot_be_read(client, db, settings):
    settings.INDEX_DIR.touch()
    words = "degraded The index's folder cannot be read: Not a directory."
    assert health(client) == (200, 503, words)


def test_health_takes_a_node_without_its_database_out_of_service(client, db):
    def fail(*_):
        raise OperationalError

    with connection.execute_wrapper(fail):
        lenient, strict, body = health(client)
    assert (lenient, strict, body.startswith("down The database")) == (503, 503, True)


def test_health_notices_that_no_worker_runs(client, db):
    assert min(INTERVALS.values()) < IDLE_WORKERS
    enqueue_due()
    assert health(client) == (200, 200, "ok")
    ScheduledJob.objects.update(enqueued_at=timezone.now() - IDLE_WORKERS)
    lenient, strict, body = health(client)
    assert (lenient, strict) == (200, 503) and "No job worker" in body
