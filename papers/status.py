"""How the index stands, for admin and the health check."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from django.conf import settings

from common.errors import Unavailable
from papers import generations
from papers.corpus import EMPTY, current_corpus
from papers.keeping import held_generations, lost_held_folders
from papers.models import Paper

FROZEN_PAPERS_LOST = (
    "The papers that a study froze are missing or damaged. "
    "“whypaper restore --frozen-papers FILE” brings them back from a backup."
)


@dataclass(frozen=True)
class IndexStatus:
    built: datetime | None = None
    papers: int = 0
    terms: int = 0
    size: int = 0  # bytes, of the current generation
    waiting: int = 0  # papers added or changed since it was built
    problem: str = ""


def index_problem() -> str:
    """Quick, and empty if all is well. As for a reader, meeting a problem asks for a rebuild."""
    try:
        newest = generations.names()[:1]
        name = current_corpus().name
    except Unavailable as problem:
        return str(problem)
    except OSError as error:
        return f"The index's folder cannot be read: {error.strerror}."
    fell_back = newest and name != EMPTY and int(name) < int(newest[0])
    if fell_back:
        return "The newest index is damaged, so an older one is in use."
    return FROZEN_PAPERS_LOST if lost_folders() else ""


def lost_folders() -> set[str]:
    """Within the index's: what a study holds, and is missing or damaged. No build mends it."""
    lost = {each.relative_to(settings.INDEX_DIR).as_posix() for each in lost_held_folders()}
    for name in held_generations() - {EMPTY}:
        try:
            generations.checked_manifest(generations.folder_of(name))
        except generations.Damaged:
            lost.add(name)
    return lost


def lacks_index_folder() -> bool:
    """As when the database is the site's, but the data folder is not."""
    return not settings.INDEX_DIR.exists() and Paper.objects.shared().exists()


def index_status() -> IndexStatus:
    problem = index_problem()
    try:
        corpus = current_corpus()
    except Unavailable, OSError:
        return IndexStatus(waiting=Paper.objects.count_shared(), problem=problem)
    if corpus.name == EMPTY:
        return IndexStatus()
    size = 0
    with suppress(FileNotFoundError):  # it can be replaced and removed at any moment
        size = sum(generations.file_sizes(generations.folder_of(corpus.name)).values())
    return IndexStatus(
        built=generations.finished_at(corpus.name),
        papers=len(corpus.index),
        terms=len(corpus.index.spaces["terms"].names),
        size=size,
        waiting=Paper.objects.filter(stamp__gt=corpus.manifest.stamp).count_shared(),
        problem=problem,
    )
