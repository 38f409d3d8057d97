"""Two web nodes and two workers, which share PostgreSQL and a data folder and nothing else."""

from collections import Counter

import requests
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from accounts.models import User
from advisors.tasks import look_up_researchers, read_wikipedia
from digests.subscribing import set_frequency
from digests.tasks import send_digests
from feeds.lifecycle import create_feed
from tests.fixtures.corpus import topic_ids
from tests.fixtures.people import PASSWORD
from tests.operating import arrivals
from tests.operating.chores.apps import WITH_CHORES
from tests.operating.processes import eventually
from tests.operating.sites import SERVE, Remote
from whypaper.models import ScheduledJob

JOBS = DBTaskResult._meta.db_table


def test_two_nodes_and_two_workers_are_one_site(
    transactional_db, feed, copy_of_site, online, smtp, tmp_path
):
    addresses = [f"reader{number}@example.org" for number in range(12)]
    for address in addresses:
        owner = User.objects.create_user(address, address)
        set_frequency(create_feed(owner, "Privacy", topic_ids("privacy")[:4]), "daily")
    for _ in range(4):  # so that both workers go for the digests
        send_digests.enqueue()
    for slow in (read_wikipedia, look_up_researchers):  # they keep to their services' pace
        ScheduledJob.objects.create(task_path=slow.module_path, enqueued_at=timezone.now())
    reader, site = Remote(feed), copy_of_site("postgresql")
    online |= WITH_CHORES
    first, second = nodes = [site.start(*SERVE, "--no-worker", **online) for _ in range(2)]
    workers = [site.start("worker", **online) for _ in range(2)]

    browser, old = requests.Session(), reader.at(first).ranking()

    def post(node, path, **form):
        form["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
        answer = browser.post(node.address + path, form)
        assert answer.ok and "sign-in" not in answer.url, answer.text

    browser.get(f"{first.address}sign-in/")
    post(second, "sign-in/", username="owner", password=PASSWORD)
    reader.at(second).rate(old[0][0])
    post(first, f"{reader.feed}refresh/")
    assert feed.name in browser.get(second.address + reader.feed).text
    assert reader.at(first).ranking() == reader.at(second).ranking() != old

    assert [reader.at(node).finds(arrivals.WORD) for node in nodes] == [0, 0]
    site.does("import_papers", arrivals.snapshot(tmp_path / "new.jsonl", 5))
    assert [reader.at(node).finds(arrivals.WORD) for node in nodes] == [5, 5]
    assert reader.at(first).ranking() == reader.at(second).ranking()

    for worker in workers:
        worker.says("is running")
    eventually(lambda: not site.rows(f"SELECT 1 FROM {JOBS} WHERE status IN ('READY', 'RUNNING')"))
    assert not site.rows(f"SELECT traceback FROM {JOBS} WHERE status = 'FAILED'")
    jobs = site.rows(f"SELECT task_path, worker_ids FROM {JOBS}")
    assert {len(attempts) for _, attempts in jobs} == {1}
    runs = Counter(path for path, _ in jobs)
    assert runs["harvests.tasks.harvest_due"] == runs["whypaper.tasks.tidy_up"] == 1
    assert sorted(message["To"] for message in smtp.messages) == sorted(addresses)
