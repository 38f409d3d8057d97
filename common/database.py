"""Getting the database ready for a command: the right one, with the newest tables."""

from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from common.errors import Refusal
from common.locks import exclusively

MARK = "database-mark"  # in the data folder


def migrate() -> None:
    with exclusively("migrate"):
        check_database()
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0)
        if not is_in_use():
            (settings.DATA_DIR / MARK).write_text(_database_mark())


def check_database() -> None:
    """The index names papers by their ids, so with another database it would show wrong ones."""
    name = connection.settings_dict["NAME"]
    # Opening it would make it.
    is_absent = connection.vendor == "sqlite" and not Path(name).exists()
    try:
        if not (is_absent and is_in_use()):
            connection.ensure_connection()
    except OperationalError as error:
        raise Refusal(f"Cannot open the database {name}: {error}") from error
    if is_in_use() and (is_absent or _stored_mark() != _database_mark()):
        raise Refusal(
            f"The data folder {settings.DATA_DIR} belongs to another database than {name}, so "
            "nothing was done. Set DATABASE_URL as the site has it. A new database needs a new "
            "WHYPAPER_DATA_DIR."
        )


def is_in_use() -> bool:
    """Whether a site has been set up in the data folder."""
    return bool(_stored_mark())


def _stored_mark() -> str:
    path = settings.DATA_DIR / MARK
    return path.read_text() if path.exists() else ""


def _database_mark() -> str:
    """When its first table was made, which a copy or a change of address leaves as it is."""
    recorder = MigrationRecorder(connection)
    first = recorder.migration_qs.order_by("id").first() if recorder.has_table() else None
    return first.applied.isoformat() if first else ""
