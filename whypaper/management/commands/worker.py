from argparse import SUPPRESS
from typing import Any

from django.core.management import CommandParser

from common.commands import DataCommand
from whypaper.jobs.worker import JobWorker


class Command(DataCommand):
    help = "Runs jobs and the schedule without the site. Any number of workers can run at once."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.allow_abbrev = False  # whypaper.cli looks for --offline by name
        parser.add_argument("--offline", action="store_true", help="contact no outside service")
        parser.add_argument("--server-pid", type=int, help=SUPPRESS)

    def handle(self, *, server_pid: int | None, **_: Any) -> None:
        if not server_pid:
            self.stdout.write("The job worker is running. Ctrl-C stops it.")
            self.stdout.flush()
        JobWorker(server_pid).run()
