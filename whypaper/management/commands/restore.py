from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandParser

from common.commands import DataCommand
from whypaper.backups.reporting import contents, row_counter
from whypaper.backups.restoring import restore, restore_frozen_papers


class Command(DataCommand):
    help = "Fills an empty data folder and database from a backup of either kind of database."
    migrates = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--frozen-papers",
            action="store_true",
            help="into a running site, only the papers that its studies froze and that it has lost",
        )

    def handle(self, *, file: Path, frozen_papers: bool, **_: Any) -> str:
        if frozen_papers:
            return f"Sets of frozen papers brought back: {restore_frozen_papers(file)}."
        with row_counter("Restoring") as counter:
            manifest = restore(file, counter.update)
        return f"{settings.DATA_DIR} now has {contents(manifest)}."
