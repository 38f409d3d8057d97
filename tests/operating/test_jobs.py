import json
import os
import signal
from datetime import timedelta

import pytest
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from tests.operating.chores import tasks
from tests.operating.processes import eventually
from tests.operating.sites import SERVE, finished
from whypaper.jobs.queue import MAX_ATTEMPTS, MAX_ATTEMPTS_IN_OUTAGE, run_jobs
from whypaper.jobs.schedule import enqueue_due
from whypaper.models import ScheduledJob
from whypaper.tasks import tidy_up


def jobs_of(task):
    return DBTaskResult.objects.filter(task_path=task.module_path)


@pytest.fixture
def long_run(settings):
    """Waits for the long job's nth start, and gives the ids of its process and its worker."""
    path = settings.DATA_DIR / "long-runs"
    path.touch()
    return lambda n: json.loads(eventually(lambda: path.read_text().splitlines()[n - 1 :])[0])


def test_a_long_job_holds_up_no_other_and_stopping_costs_it_no_attempt(on_test_database, long_run):
    long = tasks.long.enqueue()
    site = on_test_database(*SERVE)
    long_run(1)
    niceness = finished(tasks.short.enqueue("look-up")).return_value
    assert niceness == min(os.nice(0) + 10, 19)
    assert site.stop() == 0
    job = DBTaskResult.objects.get(pk=long.id)
    assert (job.status, job.worker_ids) == ("READY", [])


def test_a_job_outlives_its_worker_and_its_server(on_test_database, long_run, settings):
    long = tasks.long.enqueue()
    site = on_test_database(*SERVE)
    os.kill(long_run(1)["worker"], signal.SIGKILL)
    long_run(2)
    site.says("starting another")
    site.process.kill()
    site.ends()  # with no orphan: not even the process that the job started

    (settings.DATA_DIR / "finish").touch()
    on_test_database("worker")
    assert finished(long).status == "SUCCESSFUL"


def test_a_job_that_kills_its_process_is_given_up(on_test_database):
    fatal = tasks.fatal.enqueue()
    on_test_database("worker")
    job = finished(fatal)
    assert (job.status, len(job.worker_ids)) == ("FAILED", MAX_ATTEMPTS)
    assert "died 3 times" in job.traceback


def test_several_workers_run_nothing_twice(on_test_database, long_run, settings):
    workers = [on_test_database("worker") for _ in range(2)]
    for worker in workers:
        worker.says("is running")
    tasks.long.enqueue()
    long_run(1)
    names = [str(number) for number in range(40)]
    for result in [tasks.short.enqueue(name) for name in names]:
        assert finished(result).status == "SUCCESSFUL"
    assert sorted((settings.DATA_DIR / "short-runs").read_text().split(), key=int) == names
    assert len(jobs_of(tasks.long).get().worker_ids) == 1
    assert jobs_of(tasks.hourly).count() == 1

    # A week has passed, as if the machine had been off.
    eventually(jobs_of(tasks.hourly).successful().exists)
    hourly = ScheduledJob.objects.filter(task_path=tasks.hourly.module_path)
    hourly.update(enqueued_at=timezone.now() - timedelta(days=7))
    eventually(lambda: jobs_of(tasks.hourly).successful().count() > 1)
    assert [worker.stop() for worker in workers] == [0, 0]
    assert jobs_of(tasks.hourly).count() == 2


def test_a_scheduled_job_that_still_waits_is_not_enqueued_again(db):
    enqueue_due()
    ScheduledJob.objects.update(enqueued_at=timezone.now() - timedelta(days=7))
    enqueue_due()
    assert jobs_of(tasks.hourly).count() == 1


def test_a_job_for_later_waits_and_leaves_no_lock(transactional_db, settings):
    tasks.short.using(run_after=timezone.now() + timedelta(hours=1)).enqueue("later")
    tasks.short.enqueue("now")
    run_jobs(tasks.short.module_path, "test")
    assert (settings.DATA_DIR / "short-runs").read_text() == "now\n"
    assert not list((settings.DATA_DIR / "locks" / "jobs").iterdir())


def test_a_job_waits_out_a_full_disk_but_not_for_ever(transactional_db):
    tasks.cramped.enqueue()
    for _ in range(MAX_ATTEMPTS_IN_OUTAGE):
        assert jobs_of(tasks.cramped).get().status == "READY"
        jobs_of(tasks.cramped).update(run_after=timezone.now())
        run_jobs(tasks.cramped.module_path, "test")
        assert not jobs_of(tasks.cramped).ready()
    assert "No space left" in jobs_of(tasks.cramped).failed().get().traceback


def test_only_old_results_are_pruned(db):
    old, recent, waiting = (tasks.hourly.enqueue().id for _ in range(3))
    for job, days in ((old, 31), (recent, 29)):
        ended = timezone.now() - timedelta(days=days)
        DBTaskResult.objects.filter(pk=job).update(status="SUCCESSFUL", finished_at=ended)
    tidy_up.call()
    assert {str(job.pk) for job in DBTaskResult.objects.all()} == {recent, waiting}


def test_admin_shows_outcomes_and_runs_a_failed_job_again(transactional_db, admin_client):
    results = [task.enqueue() for task in (tasks.hourly, tasks.failing)]
    for result in results:
        run_jobs(result.task.module_path, "test")
    address = "/admin/django_tasks_database/dbtaskresult/"
    page = admin_client.get(address).text
    assert '"field-outcome">done<' in page
    assert '"field-outcome">The source is &lt;b&gt;down&lt;/b&gt;.' in page
    admin_client.post(address, {"action": "run_again", "_selected_action": [r.id for r in results]})
    assert jobs_of(tasks.failing).get().status == "READY"
    assert jobs_of(tasks.hourly).get().status == "SUCCESSFUL"
