"""How the index stands, for admin and the health check."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from common.errors import Unavailable
from papers import generations
from papers.corpus import EMPTY, current_corpus
from papers.models import Paper


@dataclass(frozen=True)
class IndexStatus:
    name: str = EMPTY
    built: datetime | None = None
    papers: int = 0
    terms: int = 0
    size: int = 0  # bytes, of the current generation
    generations: int = 0
    waiting: int = 0  # papers added or changed since it was built
    problem: str = ""

    @property
    def age(self) -> timedelta | None:
        return timezone.now() - self.built if self.built else None


def index_status() -> IndexStatus:
    names = generations.names()
    try:
        corpus = current_corpus()
    except Unavailable as problem:
        return IndexStatus(waiting=Paper.objects.count_shared(), problem=str(problem))
    if corpus.name == EMPTY:
        return IndexStatus()
    size = 0
    with suppress(FileNotFoundError):  # it can be replaced and removed at any moment
        size = sum(generations.file_sizes(generations.folder_of(corpus.name)).values())
    fell_back = bool(names) and int(corpus.name) < int(names[0])
    return IndexStatus(
        name=corpus.name,
        built=generations.finished_at(corpus.name),
        papers=len(corpus.index),
        terms=len(corpus.index.spaces["terms"].names),
        size=size,
        generations=len(names),
        waiting=Paper.objects.filter(stamp__gt=corpus.manifest.stamp).count_shared(),
        problem="The newest index is damaged, so an older one is in use." if fell_back else "",
    )
