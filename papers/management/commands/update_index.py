from argparse import ArgumentParser
from typing import Any

from common.commands import DataCommand
from papers.management.progress import update_index_with_bar


class Command(DataCommand):
    help = "Brings the index up to date with the database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--full", action="store_true", help="build it afresh, with a new vocabulary"
        )

    def handle(self, *args: Any, full: bool, **options: Any) -> None:
        self.stdout.write(update_index_with_bar(full))
