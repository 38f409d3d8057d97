"""The `whypaper` console script, which is also `manage.py`."""

import gc
import os
import resource
import signal
import sys

from whypaper import __version__
from whypaper.environment import BadSetting

OPEN_FILES = 10_240  # the most that macOS allows
DJANGOS_WRITERS = ("createsuperuser", "flush", "loaddata", "migrate")


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "whypaper.settings")
    # Requests are the unit of parallelism; BLAS threads would only fight over the cores.
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    # Each mapped file stays open, and a few indexes together pass the usual limit of 1,024.
    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, min(OPEN_FILES, ceiling)), ceiling))
    # These two flags decide what the settings are, so they are read before Django starts.
    if sys.argv[1:2] in (["serve"], ["worker"]):
        for flag, variable in (("--demo", "WHYPAPER_DEMO"), ("--offline", "WHYPAPER_OFFLINE")):
            if flag in sys.argv:
                os.environ[variable] = "true"
    try:
        _run(sys.argv[1:])
    except BadSetting as fault:
        sys.exit(str(fault))
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def _run(arguments: list[str]) -> None:
    if arguments in (["--version"], ["version"]):
        print(f"Whypaper {__version__}")
        return
    # Modules are never garbage, and searching them for it would be a third of a short command.
    gc.disable()
    import django
    from django.core.management import execute_from_command_line

    django.setup()
    gc.freeze()
    gc.enable()
    if arguments in ([], ["help"], ["--help"], ["-h"]):
        print(_own_commands())
        return
    if arguments[0] in DJANGOS_WRITERS and "--help" not in arguments:
        _check_database(set_up=arguments[0] == "createsuperuser")
    execute_from_command_line(["whypaper", *arguments])


def _check_database(set_up: bool) -> None:
    from common.database import check_database, migrate
    from common.errors import Refusal

    try:
        (migrate if set_up else check_database)()
    except Refusal as refusal:
        sys.exit(str(refusal))


def _own_commands() -> str:
    from django.core.management import get_commands, load_command_class

    from common.commands import DataCommand

    commands = {name: load_command_class(app, name) for name, app in sorted(get_commands().items())}
    lines = [f"  {name:19}{c.help}" for name, c in commands.items() if isinstance(c, DataCommand)]
    more = "`whypaper help COMMAND` gives its options; `whypaper help --commands` adds Django's."
    return "\n".join(["Usage: whypaper COMMAND", "", *lines, "", more])
