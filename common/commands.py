"""What every command shares: it works on an empty or old data folder, and refuses plainly."""

from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from common.errors import Refusal
from common.locks import exclusively
from common.outages import outage


class DataCommand(BaseCommand):
    migrates = True
    requires_system_checks: Any = ()  # they would import every view

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            if self.migrates:
                migrate()
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(refusal) from refusal
        except Exception as error:
            if outage(error):
                raise CommandError(f"Stopped, with nothing lost: {error}") from error
            raise


def migrate() -> None:
    try:
        connection.ensure_connection()
    except OperationalError as error:
        name = connection.settings_dict["NAME"]
        raise Refusal(f"Cannot open the database {name}: {error}") from error
    with exclusively("migrate"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0)
