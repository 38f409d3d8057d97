"""Jobs that show what a worker does with them."""

import errno
import json
import os
import signal
import subprocess
import sys
import time
from datetime import timedelta

from django.conf import settings
from django.tasks import task

from common.errors import Refusal
from common.schedule import every


@every(timedelta(hours=1))
@task()
def hourly():
    return "done"


@task()
def short(name):
    with (settings.DATA_DIR / "short-runs").open("a") as runs:
        runs.write(f"{name}\n")
    return os.nice(0)


@task()
def long():
    """Starts a process of its own, says who it is, and runs until the file `finish` appears."""
    subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
    with (settings.DATA_DIR / "long-runs").open("a") as runs:
        runs.write(json.dumps({"job": os.getpid(), "worker": os.getppid()}) + "\n")
    while not (settings.DATA_DIR / "finish").exists():
        time.sleep(0.05)


@task()
def fatal():
    os.kill(os.getpid(), signal.SIGKILL)


@task()
def failing():
    raise Refusal("The source is <b>down</b>.")


@task()
def cramped():
    raise OSError(errno.ENOSPC, "No space left on device")
