"""Restores a backup into an empty data folder and database, wholly or not at all."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from io import BufferedReader
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction

from common.database import migrate
from common.errors import Refusal
from common.locks import exclusively
from papers import generations
from papers.status import lost_folders
from whypaper.backups import container, tables
from whypaper.backups.checks import check_site
from whypaper.backups.checksums import set_changed_files_aside
from whypaper.backups.container import Manifest
from whypaper.backups.saving import FOLDERS
from whypaper.backups.schema import Schema

STAGING = "restoring"
# What any command makes as it starts, what a killed restore leaves, and what a new disk has.
NO_DATA = ("secret-key", "*.lock", "locks", STAGING, "lost+found")
SQLITE_CACHE_KB = 200_000  # enough for the indexes that fill in random order


def restore(path: Path, progress: Callable[[int], object] = lambda rows: None) -> Manifest:
    # The lock keeps out any other restore, and any command that would set the folder up.
    with exclusively("migrate"):
        _refuse_existing_data(path)
        with container.reading(path) as (archive, manifest):
            try:
                _restore(archive, manifest, progress)
            except (DatabaseError, OSError) as error:
                raise Refusal(f"Nothing was restored: {error}") from error
    migrate()
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")  # or the first queries are planned for empty tables
    return manifest


def restore_frozen_papers(path: Path) -> int:
    """Puts the folders that a running site's studies have lost back, and counts them."""
    check_site()
    with generations.writer_lock(), container.reading(path) as (archive, manifest):
        set_changed_files_aside()
        lost = lost_folders()
        found = {name for name in lost if manifest.has(name)}
        names = manifest.files_of(found)
        with _unpacked(archive, replace(manifest, files=names)) as folder:
            # File by file, since a later study may have added its own to the generation.
            for name in names:
                (settings.DATA_DIR / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).replace(settings.DATA_DIR / name)
    if lost - found:
        raise Refusal(
            f"{path} has {len(found)} of the {len(lost)} sets of frozen papers that are lost. "
            "Try another backup for the rest."
        )
    return len(found)


def _refuse_existing_data(backup: Path) -> None:
    database = str(connection.settings_dict["NAME"])
    for entry in sorted(settings.DATA_DIR.iterdir()):
        expected = entry == backup.resolve() or str(entry).startswith(database)
        if not expected and not any(map(entry.match, NO_DATA)):
            raise Refusal(
                f"{settings.DATA_DIR} is not empty: it has {entry.name}. Nothing was restored. "
                "Set WHYPAPER_DATA_DIR to a new folder."
            )
    if connection.introspection.table_names():
        raise Refusal(
            f"The database {database} is not empty. Nothing was restored. "
            "Restore into a new one, before any other command sets it up."
        )


def _restore(archive: ZipFile, manifest: Manifest, progress: Callable[[int], object]) -> None:
    schema = Schema(manifest.migrations)
    models = schema.tables()
    if models.keys() != manifest.rows.keys():
        raise Refusal("The backup's tables are not those that this version of Whypaper knows.")
    with _unpacked(archive, manifest) as folder, ExitStack() as undo:
        with _one_transaction():
            schema.create()
            _prepare_for_rows(list(models))
            for name, model in models.items():
                with archive.open(container.table_member(name)) as member:
                    tables.load(model, BufferedReader(member), progress)  # type: ignore[type-var]
            for name, last in manifest.last_ids.items():
                tables.continue_ids(models[name], last)
            connection.check_constraints()
            # Before the commit, so that a database with data never lacks its files.
            for entry in list(folder.iterdir()):
                moved = entry.replace(settings.DATA_DIR / entry.name)
                undo.callback(shutil.rmtree, moved, ignore_errors=True)
        undo.pop_all()


def _prepare_for_rows(names: list[str]) -> None:
    """A migration may have added rows, or have had references checked at once."""
    connection.check_constraints()  # on PostgreSQL, this ends by deferring them all again
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), names))


@contextmanager
def _unpacked(archive: ZipFile, manifest: Manifest) -> Iterator[Path]:
    folder = settings.DATA_DIR / STAGING
    members = {name: container.file_member(name) for name in manifest.files}
    for name in members:
        if name.partition("/")[0] not in FOLDERS or ".." in Path(name).parts:
            raise Refusal(f"The backup has a file that belongs in no data folder: {name}")
    shutil.rmtree(folder, ignore_errors=True)
    try:
        for name, member in {**members, "secret-key": container.SECRET_KEY}.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with archive.open(member) as source, (folder / name).open("wb") as target:
                os.fchmod(target.fileno(), 0o600 if member == container.SECRET_KEY else 0o644)
                shutil.copyfileobj(source, target)
                target.flush()
                os.fsync(target.fileno())
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _one_transaction() -> Iterator[None]:
    """For the schema too, so that a failed restore leaves the database empty."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA journal_mode=DELETE")  # a log would hold it all a second time
            cursor.execute(f"PRAGMA cache_size=-{SQLITE_CACHE_KB}")
            cursor.execute("PRAGMA mmap_size=0")
    try:
        with connection.constraint_checks_disabled(), transaction.atomic():
            yield
    finally:
        connection.close()  # the next connection has the usual settings
