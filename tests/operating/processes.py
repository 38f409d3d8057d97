"""Real processes for tests."""

import json
import os
import re
import socket
import subprocess
import threading
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PATIENCE_SECONDS = 120


def eventually(condition, explain=lambda: ""):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Waited in vain. {explain()}"
        time.sleep(0.05)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def plain_environment(**variables):
    """This process's environment without any of Whypaper's settings, plus the variables given."""
    ours = ("WHYPAPER_", "DJANGO_", "DATABASE_URL")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return inherited | {name: str(value) for name, value in variables.items()}


class Running:
    """A command in a process group of its own, as a terminal would start it."""

    def __init__(self, command, environment, cwd=ROOT):
        self.output = ""
        self.process = subprocess.Popen(
            command,
            env=environment,
            cwd=cwd,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                self.output += line

    def says(self, pattern):
        eventually(
            lambda: re.search(pattern, self.output) or not self._reader.is_alive(),
            lambda: self.output,
        )
        match = re.search(pattern, self.output)
        assert match, self.output
        return match

    @property
    def address(self):
        return self.says(r"ready at (\S+)")[1]

    def ends(self):
        """Its exit code. The output closes only when every descendant has ended too."""
        eventually(lambda: not self._reader.is_alive(), lambda: self.output)
        return self.process.wait()

    def stop(self):
        self.process.terminate()
        return self.ends()


def stalled(data_dir):
    """Waits for the process that `stall_after` stalls, and gives its id and its parent's."""
    eventually((data_dir / "stalled").exists)
    return json.loads((data_dir / "stalled").read_text())
