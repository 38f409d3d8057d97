from contextlib import suppress
from datetime import timedelta

import pytest
from django.core.management import CommandError
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from common.locks import exclusively
from common.schedule import INTERVALS
from harvests import intake, running
from harvests.following import follow, follow_fields, unfollow
from harvests.models import Harvest, Run
from harvests.running import run_harvests
from harvests.sources import http
from harvests.tasks import harvest_due
from papers.signals import index_updated
from tests.harvests.helpers import days_ago, stored_titles, titles
from tests.stand_ins.server import Reply


@pytest.fixture
def index_sizes():
    sizes = []

    def note(corpus, **details):
        sizes.append(len(corpus.index))

    index_updated.connect(note)
    yield sizes
    index_updated.disconnect(note)


@pytest.mark.parametrize("rest, sizes", [(60, [3, 10]), (0, [3, 6, 9, 10])])
def test_the_first_batch_is_indexed_at_once(ten_papers, index_sizes, monkeypatch, rest, sizes):
    monkeypatch.setattr(intake, "SECONDS_BETWEEN_UPDATES", rest)
    monkeypatch.setattr(intake, "WORK_FOR_EACH_UPDATE_SECOND", 0)
    run_harvests([follow("arxiv", "cs.LG")])
    assert index_sizes == sizes


def test_one_harvest_never_runs_twice_at_once(harvest, services, ten_papers):
    with (
        exclusively(f"harvest-{follow('arxiv', 'cs.LG').pk}"),
        pytest.raises(CommandError, match="already being harvested"),
    ):
        harvest("arxiv", "cs.LG")
    assert not services.arxiv.requests
    assert "10 added" in harvest("arxiv", "cs.LG")


def test_the_schedule_runs_each_harvest_once_a_day(ten_papers):
    assert INTERVALS[harvest_due.module_path] <= timedelta(days=1)
    follow("arxiv", "cs.LG")
    unfollow(follow("arxiv", "cs.AI"))
    assert harvest_due.call() == "arXiv cs.LG: done, 10 added."
    assert harvest_due.call() == "Nothing was due."
    due = Harvest.objects.get(query="cs.LG").due
    assert f"{due:%H:%M}" == "05:00"
    assert due - timezone.now() <= timedelta(days=1)


def test_offline_the_schedule_contacts_nothing(services, settings):
    follow("arxiv", "cs.LG")
    settings.OFFLINE = True
    harvest_due.call()
    assert not services.arxiv.requests
    assert not Run.objects.exists()


def test_a_long_wait_becomes_a_later_job(services):
    follow_fields(["cs.LG", "cs.AI"], days_ago(5))
    services.arxiv.then(Reply("Busy", 503, {"Retry-After": 7200}))
    harvest_due.call()
    assert [run.status for run in Run.objects.all()] == ["postponed"] * 2
    assert len(services.arxiv.requests) == 1
    wait = DBTaskResult.objects.get().run_after - timezone.now()
    assert wait.total_seconds() == pytest.approx(7200, abs=60)


def test_failures_in_a_row_wait_longer_until_one_run_succeeds(services):
    harvest, minutes = follow("arxiv", "cs.LG"), []
    for _ in range(3):
        services.arxiv.then(*[Reply("Down", 500)] * http.ATTEMPTS)
        run_harvests([harvest])
        minutes.append(round((harvest.due - timezone.now()) / timedelta(minutes=1)))
    assert minutes == [5, 10, 20]
    run_harvests([harvest])
    assert Harvest.objects.get().failures == 0


def test_an_outage_is_found_once_and_spares_the_other_service(services, monkeypatch):
    asked = []

    def unreachable(*arguments):
        asked.append(arguments)
        raise http.Unreachable.passing("arXiv could not be reached.")

    monkeypatch.setattr("harvests.sources.arxiv.list_records", unreachable)
    runs = run_harvests([follow("arxiv", "cs"), follow("arxiv", "math"), follow("search", "x")])
    assert [run.status for run in runs] == ["postponed", "postponed", "done"]
    assert len(asked) == 1


@pytest.mark.parametrize("ending", [SystemExit, KeyboardInterrupt, RuntimeError])
def test_a_page_that_was_not_stored_is_read_again(ten_papers, monkeypatch, ending):
    harvest, upsert = follow("arxiv", "cs.LG"), running.upsert

    def die_on_second_page(records):
        if stored_titles():
            raise ending
        return upsert(records)

    monkeypatch.setattr(running, "upsert", die_on_second_page)
    with suppress(SystemExit, KeyboardInterrupt):
        run_harvests([harvest])
    monkeypatch.setattr(running, "upsert", upsert)
    run_harvests([harvest])
    second, first = Run.objects.all()
    assert first.status == ("failed" if ending is RuntimeError else "stopped")
    assert (first.added, second.added, second.matched) == (3, 7, 0)


def test_unfollowing_stops_a_run_and_following_again_resumes_it(ten_papers):
    harvest = follow("arxiv", "cs.LG")
    (run,) = run_harvests([harvest], lambda run: unfollow(harvest))
    assert (run.status, run.added) == ("stopped", 6)
    follow_fields(["cs.LG"], days_ago(2))
    harvest_due.call()
    assert stored_titles() == titles(ten_papers)


def test_an_earlier_start_set_during_a_run_is_not_overwritten(ten_papers):
    harvest = follow("arxiv", "cs.LG", days_ago(5))
    run_harvests([harvest], lambda run: follow("arxiv", "cs.LG", days_ago(50)))
    harvest_due.call()
    assert stored_titles() == titles(ten_papers)


def test_only_the_latest_runs_are_kept(services, monkeypatch):
    monkeypatch.setattr(running, "RUNS_KEPT", 2)
    runs = run_harvests([follow("arxiv", "cs.LG")] * 4)
    assert list(Run.objects.order_by("pk")) == runs[2:]
