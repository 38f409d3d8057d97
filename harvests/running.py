"""Running harvests: one at a time, each from where it stopped, each with a record of the run."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime, time, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from common.errors import Refusal
from common.locks import exclusively
from harvests.intake import FAULT, IndexKeeper, tally
from harvests.listings import pages
from harvests.models import Harvest, Run, Status
from harvests.sources.http import RETRY_LATER, ServiceError, Unreachable
from papers.indexing import update_index
from papers.upsert import upsert

# arXiv announces at about 22:30 US Eastern, and caches its replies for an hour.
DAILY_AT = time(5, tzinfo=UTC)
LONGEST_BACKOFF = timedelta(hours=6)
RUNS_KEPT = 100

logger = logging.getLogger(__name__)

Progress = Callable[[Run], None]


class _Withdrawn(Exception):
    """The harvest was unfollowed, or given another first day, while it ran."""


def run_harvests(harvests: Iterable[Harvest], progress: Progress = lambda run: None) -> list[Run]:
    """When it returns, the papers are indexed. A harvest that is running elsewhere gets no run."""
    session = _Session(progress)
    runs = []
    for harvest in harvests:
        with exclusively(f"harvest-{harvest.pk}", wait=False) as taken:
            if taken:
                runs.append(session.run(harvest))
    if runs:
        update_index()
    return runs


def due_harvests() -> Iterator[Harvest]:
    """Chosen one by one, so that changes made during a long harvest count."""
    seen: list[int] = []
    followed = Harvest.objects.filter(followed=True)
    while harvest := followed.filter(due__lte=timezone.now()).exclude(pk__in=seen).first():
        seen.append(harvest.pk)
        yield harvest


class _Session:
    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.index = IndexKeeper()
        # Twenty fields should not each wait to learn that arXiv is down.
        self.outages: dict[str, Unreachable] = {}

    def run(self, harvest: Harvest) -> Run:
        run = _begin(harvest)
        try:
            self.read(harvest, run)
        except _Withdrawn:
            run.finish(Status.STOPPED, "What is followed was changed.")
        except KeyboardInterrupt:
            run.finish(Status.STOPPED, "It was interrupted.")
            raise
        except Refusal as error:
            if isinstance(error, Unreachable):
                self.outages[harvest.service] = error
            retry_at = error.retry_at if isinstance(error, ServiceError) else None
            _end(run, Status.POSTPONED if retry_at else Status.FAILED, str(error), retry_at)
        except Exception:  # the other harvests should still run
            _end(run, Status.FAILED, FAULT)
            logger.exception("Harvesting %s failed", harvest)
        else:
            _end(run, Status.DONE)
        return run

    def read(self, harvest: Harvest, run: Run) -> None:
        if harvest.service in self.outages:
            raise self.outages[harvest.service]
        for page in pages(harvest):
            counts = Counter(outcome.status for outcome in upsert(page.records))
            counts["skipped"] += page.skipped
            tally(run, counts)
            place = {name: getattr(harvest, name) for name in ("resume_from", "token", "caught_up")}
            if not _unchanged(harvest).update(**place, failures=0):
                raise _Withdrawn
            harvest.failures = 0
            self.progress(run)
            self.index.batch_stored(counts)


def _unchanged(harvest: Harvest) -> QuerySet[Harvest]:
    return Harvest.objects.filter(pk=harvest.pk, since=harvest.since, followed=True)


def _begin(harvest: Harvest) -> Run:
    harvest.refresh_from_db()
    # We hold the lock, so a run that still says "running" died.
    harvest.runs.filter(status=Status.RUNNING).update(
        status=Status.STOPPED, message="Its process ended before it did."
    )
    Run.objects.filter(pk__in=harvest.runs.values("pk")[RUNS_KEPT - 1 :]).delete()
    return Run.objects.create(harvest=harvest, status=Status.RUNNING)


def _end(run: Run, status: Status, message: str = "", retry_at: datetime | None = None) -> None:
    harvest, now = run.harvest, timezone.now()
    if retry_at:
        backoff = min(RETRY_LATER * 2 ** min(harvest.failures, 10), LONGEST_BACKOFF)
        harvest.due = max(retry_at, now + backoff)
    else:
        today = datetime.combine(now.date(), DAILY_AT)
        harvest.due = today if today > now else today + timedelta(days=1)
    harvest.failures = 0 if status == Status.DONE else harvest.failures + 1
    _unchanged(harvest).update(due=harvest.due, failures=harvest.failures)
    run.finish(status, message)
