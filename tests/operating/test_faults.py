"""Real processes meet faults. Nothing acknowledged is lost, and a feed always has a ranking."""

import os
import shutil
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import requests
from django.core.files import File
from django_tasks_db.models import DBTaskResult

from accounts.models import User
from digests.models import SentPaper
from digests.subscribing import set_frequency
from digests.tasks import send_digests
from feeds.lifecycle import create_feed
from harvests import uploads
from harvests.tasks import import_upload
from papers import generations
from papers.importing import BATCH_SIZE
from papers.models import Paper
from papers.tasks import rebuild_the_index
from papers.upsert import upsert
from tests.fixtures.corpus import topic_ids
from tests.operating import arrivals
from tests.operating.chores.apps import stall_after
from tests.operating.processes import eventually, stalled
from tests.operating.sites import SERVE, Remote, fill, finished

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def reader(feed):
    return Remote(feed)


def succeeds(result):
    job = finished(result)
    assert job.status == "SUCCESSFUL", job.traceback
    return job


def upload(folder, count):
    with arrivals.snapshot(folder / "new.jsonl", count).open("rb") as file:
        return import_upload.enqueue(uploads.keep(File(file, "new.jsonl")).pk)


def kill_job_and_worker(data_dir):
    victims = stalled(data_dir)
    os.kill(victims["parent"], signal.SIGKILL)
    with suppress(ProcessLookupError):  # it follows its worker by itself
        os.kill(victims["process"], signal.SIGKILL)


def test_a_web_worker_killed_during_a_refresh(on_test_database, reader, settings):
    reader.at(on_test_database(*SERVE, "--no-worker", **stall_after("feeds.revisions.commit")))
    old = reader.ranking()
    reader.rate(old[0][0])
    with ThreadPoolExecutor() as pool:
        refresh = pool.submit(reader.refresh)
        victim = stalled(settings.DATA_DIR)["process"]  # with the revision written, uncommitted
        assert reader.ranking() == old
        os.kill(victim, signal.SIGKILL)
        assert isinstance(refresh.exception(), requests.ConnectionError)
    assert (reader.ranking(), reader.state()) == (old, {"revision": 1, "pending": 1})
    reader.refresh()
    assert reader.state() == {"revision": 2, "pending": 0}
    assert old[0][0] not in dict(reader.ranking())


def test_a_job_worker_killed_during_an_import(on_test_database, reader, settings, tmp_path):
    before, count = Paper.objects.count(), BATCH_SIZE + 10
    job = upload(tmp_path, count)
    reader.at(on_test_database(*SERVE, **stall_after("harvests.uploads.tally")))
    stalled(settings.DATA_DIR)
    assert Paper.objects.count() == before + BATCH_SIZE
    kill_job_and_worker(settings.DATA_DIR)
    assert reader.ranking()
    assert len(succeeds(job).worker_ids) == 2
    assert Paper.objects.count() == before + count
    assert reader.finds(arrivals.WORD) == count


def test_a_job_worker_killed_during_a_build(on_test_database, reader, settings, tmp_path):
    upsert(arrivals.records(tmp_path / "new.jsonl", 100))  # enough for a new vocabulary
    job = rebuild_the_index.enqueue()
    reader.at(on_test_database(*SERVE, "--no-worker"))
    old = reader.ranking()
    on_test_database("worker", **stall_after("papers.indexing.build_index"))
    kill_job_and_worker(settings.DATA_DIR)
    assert generations.folder_of("draft").exists()
    assert (reader.ranking(), reader.finds(arrivals.WORD)) == (old, 0)
    on_test_database("worker")
    succeeds(job)
    assert reader.finds(arrivals.WORD) == 100
    assert reader.ranking() != old


def test_a_job_worker_killed_during_a_digest(on_test_database, feed, online, smtp):
    for name in ("second", "third"):
        owner = User.objects.create_user(name, f"{name}@example.org")
        set_frequency(create_feed(owner, "Privacy", topic_ids("privacy")[:4]), "daily")
    set_frequency(feed, "daily")
    job, killed = send_digests.enqueue(), threading.Event()

    def kill(_):
        """The mail server has the second digest, and has not yet said so."""
        if len(smtp.messages) == 2:
            first.process.kill()
            first.ends()
            killed.set()

    smtp.on_arrival = kill
    first = on_test_database("worker", **online)
    eventually(killed.is_set, lambda: first.output)
    on_test_database("worker", **online)
    succeeds(job)
    recipients = sorted(message["To"].partition("@")[0] for message in smtp.messages)
    assert recipients == ["owner", "second", "third"]
    assert SentPaper.objects.values("owner").distinct().count() == 3


@pytest.mark.parametrize("damage", ["missing", "cut"])
def test_a_lost_index_is_named_and_rebuilt(on_test_database, reader, api, damage):
    papers = api.get(f"/api/v1/{reader.feed}papers/").json()["results"]
    old = [(each["id"], each["score"]) for each in papers]
    folder = generations.folder_of(generations.names()[0])
    if damage == "missing":
        shutil.rmtree(folder.parent)
    else:
        os.truncate(max(folder.rglob("*.npy"), key=os.path.getsize), 100)
    reader.at(on_test_database(*SERVE, "--no-worker"))
    refusal = reader.send(f"{reader.feed}papers/")
    assert refusal.status_code == 503
    assert ("being built" if damage == "missing" else "is damaged") in refusal.json()["detail"]
    assert DBTaskResult.objects.ready().exists()
    on_test_database("worker")
    eventually(lambda: reader.send(f"{reader.feed}papers/").ok)
    assert reader.ranking() == old


def test_a_full_disk(small_disk, copy_of_site, reader, owner_client, tmp_path):
    site = copy_of_site("sqlite", small_disk / "data")
    server = site.start(*SERVE)
    old = reader.at(server).ranking()
    ballast, acknowledged = fill(small_disk), 0
    for paper in topic_ids("privacy") + topic_ids("graph learning") + topic_ids("protein design"):
        answer = reader.send(f"{reader.feed}ratings/", {"paper": paper, "rating": "dislike"})
        if not answer.ok:
            break
        acknowledged += 1
    assert answer.status_code == 503
    assert "disk is full" in answer.json()["detail"]
    assert reader.ranking() == old
    cookies = {name: cookie.value for name, cookie in owner_client.cookies.items()}
    page = requests.get(f"{server.address}{reader.feed}", cookies=cookies)
    assert (page.status_code, page.url) == (200, f"{server.address}{reader.feed}")
    new = arrivals.snapshot(tmp_path / "new.jsonl", 5)
    assert "nothing lost" in site.does("import_papers", new, code=1)

    ballast.unlink()
    assert reader.state() == {"revision": 1, "pending": acknowledged}
    site.does("import_papers", new)
    assert reader.finds(arrivals.WORD) == 5
    assert site.rows("PRAGMA integrity_check") == [("ok",)]


def test_a_disk_that_fills_during_a_build(small_disk, on_test_database, reader, settings, tmp_path):
    shutil.copytree(settings.INDEX_DIR, small_disk / "index")
    there = {"WHYPAPER_DATA_DIR": small_disk}
    old = reader.at(on_test_database(*SERVE, "--no-worker", **there)).ranking()
    upsert(arrivals.records(tmp_path / "new.jsonl", 5))
    ballast = fill(small_disk, leaving=100_000)
    failed = on_test_database("update_index", "--full", **there)
    assert failed.ends() == 1
    assert "No space left" in failed.output
    assert shutil.disk_usage(small_disk).free > 90_000  # the draft is gone
    assert (reader.ranking(), reader.finds(arrivals.WORD)) == (old, 0)
    ballast.unlink()
    assert on_test_database("update_index", **there).ends() == 0
    assert reader.finds(arrivals.WORD) == 5


def test_postgresql_restarted(copy_of_site, cluster, reader, tmp_path):
    job = upload(tmp_path, 5)
    site = copy_of_site("postgresql")
    server = site.start(*SERVE, **stall_after("harvests.uploads._check"))
    stalled(site.folder)
    old = reader.at(server).ranking()
    with ThreadPoolExecutor(8) as pool:  # so that every thread holds a connection
        list(pool.map(reader.rate, topic_ids("privacy")))

    cluster.crash()
    try:
        refusal = reader.send(f"{reader.feed}refresh/", {})
        assert refusal.status_code == 503
        assert "database is not answering" in refusal.json()["detail"]
        assert requests.get(f"{server.address}health/", timeout=10).status_code == 503
    finally:
        cluster.start()

    assert (reader.ranking(), reader.state()) == (old, {"revision": 1, "pending": 30})
    reader.refresh()
    (site.folder / "resume").touch()  # the import goes on, with a dead connection
    status = f"SELECT status FROM {DBTaskResult._meta.db_table} WHERE id = '{job.id}'"
    eventually(lambda: site.rows(status) not in ([("READY",)], [("RUNNING",)]))
    assert site.rows(status) == [("SUCCESSFUL",)]
    assert reader.finds(arrivals.WORD) == 5
