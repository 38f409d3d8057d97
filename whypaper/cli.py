"""The `whypaper` console script, which is also `manage.py`."""

import os
import signal
import sys


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "whypaper.settings")
    # Requests are the unit of parallelism; BLAS threads would only fight over the cores.
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    # These two flags decide what the settings are, so they are read before Django starts.
    if sys.argv[1:2] == ["serve"]:
        for flag, variable in (("--demo", "WHYPAPER_DEMO"), ("--offline", "WHYPAPER_OFFLINE")):
            if flag in sys.argv:
                os.environ[variable] = "true"

    from django.core.management import execute_from_command_line

    try:
        execute_from_command_line(["whypaper", *sys.argv[1:]])
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
