"""The tables as some set of migrations left them, so that a backup outlives an upgrade."""

from collections.abc import Iterable, Sequence

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from common.errors import Refusal
from whypaper.backups.tables import Table, tables_in


class Schema:
    def __init__(self, migrations: Iterable[Sequence[str]] | None = None) -> None:
        """Without `migrations`, it is the database's own."""
        self._executor = MigrationExecutor(connection)
        loader = self._executor.loader
        given = loader.applied_migrations if migrations is None else migrations
        named = {(app, name) for app, name in given}
        replaced = {old for squashed in loader.replacements.values() for old in squashed.replaces}
        if unknown := named - loader.graph.nodes.keys() - replaced:
            raise Refusal(
                f"The data is from a newer Whypaper than this one ({'.'.join(min(unknown))}). "
                "Upgrade Whypaper first."
            )
        self.migrations = sorted(named & loader.graph.nodes.keys())
        self.is_latest = named >= loader.graph.nodes.keys()

    def tables(self) -> dict[str, Table]:
        return tables_in(self._executor.loader.project_state(self.migrations).apps)

    def create(self) -> None:
        """Unlike `migrate`, it adds no permissions or content types, whose ids would clash."""
        nodes = self._executor.loader.graph.node_map
        earlier = {parent.key for key in self.migrations for parent in nodes[key].parents}
        self._executor.migrate([key for key in self.migrations if key not in earlier])
