"""Backs a running site up, as it was at one moment. Readers can go on writing meanwhile."""

import logging
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import orjson
from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from accounts.models import User
from common.errors import Refusal, Unavailable
from common.locks import exclusively
from papers import generations
from papers.corpus import current_corpus
from papers.keeping import held_generations
from papers.status import FROZEN_PAPERS_LOST, lost_folders
from whypaper.backups import container, tables
from whypaper.backups.checks import check_replaceable, check_site
from whypaper.backups.checksums import set_changed_files_aside
from whypaper.backups.container import Manifest
from whypaper.backups.schema import Schema

# Everything else in the data folder is a lock, or comes back by itself.
UPLOADS, EMBEDDINGS, INDEX = FOLDERS = ("uploads", "meaning", "index")

logger = logging.getLogger(__name__)


class _UploadGone(Exception):
    """A job finished with an upload just as the backup began, and its row may not show that."""


def back_up(path: Path, progress: Callable[[int], object] = lambda rows: None) -> Manifest:
    check_site()
    check_replaceable(path)
    while True:
        try:
            with exclusively("backup"), suppress(_UploadGone), container.writing(path) as archive:
                return _write(archive, path, progress)
        except OSError as error:
            raise Refusal(f"No backup was made at {path}: {error}") from error


def _write(archive: ZipFile, replaced: Path, progress: Callable[[int], object]) -> Manifest:
    schema = Schema()
    models, rows = schema.tables(), {}
    with ExitStack() as moment:
        # No build ends meanwhile, so the index is no newer than the rows and none is removed.
        with generations.writer_lock():
            if schema.is_latest:
                set_changed_files_aside()
            current, uploads = _current_generations(schema), _files_in(UPLOADS)
            moment.enter_context(_snapshot())
            made = _fix_moment()
            files = _copy(archive, _files_in(UPLOADS))
            if set(uploads) - set(files):
                raise _UploadGone
            held = held_generations() if schema.is_latest else set()
            lost = lost_folders() if held else set()
            if lost:
                files += _carry_over(archive, replaced, lost)
            for name in sorted(current | held):
                wanted = set(_files_in(f"{INDEX}/{name}")) - set(files)
                # Or what is damaged would pass for a good copy.
                wanted -= {each for each in wanted if container.lies_directly_in(each, lost)}
                files += _copy(archive, sorted(wanted), ZIP_STORED)
        files += _copy(archive, _files_in(EMBEDDINGS))
        for name, model in models.items():
            with archive.open(container.table_member(name), "w", force_zip64=True) as member:
                rows[name] = tables.dump(model, member, progress)
    # Read last, so that no new row gets an id that the copied embeddings already know.
    last_ids = tables.last_ids(models.values())
    manifest = Manifest(made.isoformat(), [*map(list, schema.migrations)], rows, last_ids, files)
    archive.writestr(container.SECRET_KEY, settings.SECRET_KEY)
    archive.writestr(container.MANIFEST, orjson.dumps(manifest))
    return manifest


def _carry_over(archive: ZipFile, replaced: Path, lost: set[str]) -> list[str]:
    """Or nightly backups would soon overwrite the last copy of what the site has lost."""
    names, is_whole = [], False
    with suppress(Refusal), container.reading(replaced) as (old, manifest):
        names = manifest.files_of(lost)
        for member in map(container.file_member, names):
            with old.open(member) as source, archive.open(member, "w", force_zip64=True) as target:
                shutil.copyfileobj(source, target)
        is_whole = all(map(manifest.has, lost))
    outcome = "keeps them from the one it replaces" if is_whole else "lacks them: keep older ones"
    logger.warning("%s This backup %s.", FROZEN_PAPERS_LOST, outcome)
    return names


@contextmanager
def _snapshot() -> Iterator[None]:
    """A transaction that sees one moment and holds up no writer."""
    with connection.cursor() as cursor, ExitStack() as stack:
        if connection.vendor == "sqlite":
            cursor.execute("PRAGMA mmap_size=0")  # each page is read once
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the one write lock
            stack.callback(cursor.execute, "ROLLBACK")
        else:
            stack.enter_context(transaction.atomic())
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield


def _fix_moment() -> datetime:
    User.objects.exists()  # a snapshot dates from its first read
    return timezone.now()


def _current_generations(schema: Schema) -> set[str]:
    """Its vocabulary and IDF decide the scores, and a rebuild would choose them afresh."""
    if not schema.is_latest:  # the code cannot ask these tables which are held
        return set(generations.names())
    with suppress(Unavailable):
        return {current_corpus().name}
    return set()


def _files_in(folder: str) -> list[str]:
    paths = (settings.DATA_DIR / folder).rglob("*")
    files = (path for path in paths if path.is_file())
    return sorted(path.relative_to(settings.DATA_DIR).as_posix() for path in files)


def _copy(archive: ZipFile, names: list[str], compression: int = ZIP_DEFLATED) -> list[str]:
    copied = []
    for name in names:
        with suppress(FileNotFoundError):
            archive.write(settings.DATA_DIR / name, container.file_member(name), compression)
            copied.append(name)
    return copied
