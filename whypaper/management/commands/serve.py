import os
from typing import Any

from django.conf import settings
from django.core.management import CommandParser

from accounts.guest import guest_address
from accounts.joining import first_admin_link
from common.commands import DataCommand
from common.errors import Refusal
from papers.status import lacks_index_folder
from whypaper.demo import prepare_demo
from whypaper.listening import adopt_address, listen
from whypaper.server import Server, Site


class Command(DataCommand):
    help = "Runs the site, its job worker and its schedule."
    requires_system_checks = "__all__"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.allow_abbrev = False  # whypaper.cli looks for --demo and --offline by name
        add = parser.add_argument
        add("--host", default="127.0.0.1", help="where to listen (default: %(default)s)")
        add("--port", type=int, default=8000, help="0 picks a free one (default: %(default)s)")
        add(
            "--workers",
            type=int,
            default=min(os.cpu_count() or 1, 4),
            help="web processes (default: %(default)s)",
        )
        add("--demo", action="store_true", help="made-up papers, in a data folder of their own")
        add("--offline", action="store_true", help="contact no outside service")
        add("--no-worker", action="store_true", help="leave the jobs to `whypaper worker`")

    def handle(self, *, host: str, port: int, workers: int, no_worker: bool, **_: Any) -> None:
        if workers < 1:
            raise Refusal("--workers must be at least 1.")
        listener = listen(host, port)
        address = adopt_address(host, listener)
        if settings.DEMO:
            prepare_demo()
        if lacks_index_folder():
            self.stderr.write(
                f"The database has papers, but {settings.DATA_DIR} has no index. A job worker on "
                "this folder will build it. If the site has another folder, set WHYPAPER_DATA_DIR."
            )
        Server(Site(listener, workers, greeting(address)), run_jobs=not no_worker).run()


def greeting(address: str) -> str:
    entrance = guest_address() if settings.DEMO else f"{settings.SITE_URL}/"
    lines = [f"Whypaper is ready at {entrance}"]
    if address != settings.SITE_URL:
        lines.append(f"It listens on {address}")
    if link := first_admin_link():
        purpose = "To try the admin's pages too" if settings.DEMO else "To begin"
        lines.append(f"{purpose}, make the admin's account with this one-time link:\n  {link}")
    lines.append(f"Data is kept in {settings.DATA_DIR}. Ctrl-C stops the site.")
    return "\n".join(lines)
