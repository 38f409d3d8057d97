from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from common.commands import DataCommand
from whypaper.backups.reporting import contents, row_counter
from whypaper.backups.saving import back_up


class Command(DataCommand):
    help = "Writes the whole site to one file, while it runs."
    migrates = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a new file, or an older backup to replace")

    def handle(self, *, file: Path, **_: Any) -> str:
        with row_counter("Backing up") as counter:
            manifest = back_up(file, counter.update)
        return f"{file} holds {contents(manifest)}, in {file.stat().st_size / 1e6:,.1f} MB."
