"""What the set-up page shows."""

from dataclasses import dataclass
from typing import Any
from zlib import crc32

from django.conf import settings

from harvests.models import Harvest, Status, Upload
from harvests.sources.arxiv_fields import FIELDS, GROUPS
from papers.models import Paper
from papers.status import index_status

UPLOADS_SHOWN = 3
PAPERS_SHOWN = 4
UNDER_WAY = (Status.WAITING, Status.RUNNING)


@dataclass(frozen=True)
class Overview:
    offline: bool
    harvests: list[Harvest]
    uploads: list[Upload]
    ready: int  # papers that feeds can use
    indexing: bool
    newest: list[Paper]

    @property
    def busy(self) -> bool:
        statuses = [upload.status for upload in self.uploads]
        statuses += [] if self.offline else [harvest.status for harvest in self.harvests]
        return self.indexing or any(status in UNDER_WAY for status in statuses)

    @property
    def troubles(self) -> list[str]:
        """Each reason once, after the harvests that it stopped."""
        stuck = [each for each in self.harvests if each.status in (Status.POSTPONED, Status.FAILED)]
        names: dict[str, list[str]] = {}
        for harvest in stuck:
            if harvest.last_run:
                names.setdefault(harvest.last_run.message, []).append(harvest.name or str(harvest))
        return [f"{', '.join(stopped)}: {reason}" for reason, stopped in names.items()]

    @property
    def fingerprint(self) -> str:
        accounts = [*(harvest.last_run for harvest in self.harvests), *self.uploads]
        state = (
            [(harvest.pk, harvest.status, harvest.due) for harvest in self.harvests],
            [(each.pk, each.outcome) for each in accounts if each],
            [self.ready, self.busy, *(paper.pk for paper in self.newest)],
        )
        return str(crc32(repr(state).encode()))


def overview() -> Overview:
    index = index_status()
    return Overview(
        offline=settings.OFFLINE,
        harvests=list(Harvest.objects.with_last_run().filter(followed=True)),
        uploads=list(Upload.objects.all()[:UPLOADS_SHOWN]),
        ready=index.papers,
        indexing=bool(index.waiting),
        newest=list(Paper.objects.shared().order_by("-pk")[:PAPERS_SHOWN]),
    )


def field_groups(harvests: list[Harvest]) -> list[dict[str, Any]]:
    followed = {harvest.query for harvest in harvests if harvest.kind == Harvest.Kind.ARXIV}
    return [
        {
            "name": name,
            "fields": [(f, f.code in followed) for f in FIELDS.values() if f.group == group],
        }
        for group, name in GROUPS.items()
    ]
