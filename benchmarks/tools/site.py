"""The scratch installation: its data, its commands, its server, and the services around it."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings

from benchmarks.tools.measuring import Cost
from papers.records import Record
from tests.stand_ins.arxiv import Arxiv
from tests.stand_ins.openalex import OpenAlex
from tests.stand_ins.server import serve
from tests.stand_ins.wikipedia import Wikipedia

MANAGE = [sys.executable, str(Path(__file__).resolve().parents[2] / "manage.py")]


def scratch_folder() -> Path:
    """A new one, which is removed when the benchmark ends."""
    return Path(tempfile.mkdtemp(dir=settings.DATA_DIR.parent))


def install(data: Path | None = None) -> None:
    """Makes the site empty, or a copy of that data folder. It comes before any use of the site."""
    shutil.rmtree(settings.DATA_DIR)
    if data and os.environ["DATABASE_URL"]:
        backup = scratch_folder() / "backup"
        whypaper("backup", backup, WHYPAPER_DATA_DIR=str(data), DATABASE_URL="")
        whypaper("restore", backup)
    elif data:
        shutil.copytree(data, settings.DATA_DIR)
    os.sync()  # or writing the copy out would slow the first commits that are timed
    whypaper("migrate")


def whypaper(*arguments: object, **variables: str) -> tuple[Cost, int]:
    """Runs a command. Gives its cost, from the start of Python, and its number of queries."""
    command = [sys.executable, "-m", "benchmarks.tools.metered", *map(str, arguments)]
    start = time.perf_counter()
    output = subprocess.check_output(command, env=os.environ | variables)
    cpu_seconds, megabytes, queries = map(float, output.split()[-3:])
    return Cost(time.perf_counter() - start, cpu_seconds, megabytes), int(queries)


@contextmanager
def serving(workers: int = 1) -> Iterator[str]:
    """Runs the server, without a job worker, and gives its host and port."""
    command = [*MANAGE, "serve", "--offline", "--port=0", f"--workers={workers}", "--no-worker"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            found = (re.search(r"http://\S+", line) for line in server.stdout or ())
            yield urlsplit(next(filter(None, found))[0]).netloc
        finally:
            server.terminate()


@contextmanager
def services(on_arxiv: Iterable[Record]) -> Iterator[dict[str, str]]:
    """Gives the variables that put a process online, with every service a stand-in on loopback."""
    arxiv = Arxiv()
    for record in on_arxiv:
        arxiv.add(record)
    with serve({"arxiv": arxiv, "openalex": OpenAlex(), "wikipedia": Wikipedia()}) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        yield {
            "WHYPAPER_OFFLINE": "false",
            "WHYPAPER_ARXIV_OAI_URL": f"{url}/arxiv/oai",
            "WHYPAPER_ARXIV_API_URL": f"{url}/arxiv/api/query",
            "WHYPAPER_OPENALEX_URL": f"{url}/openalex",
            "WHYPAPER_WIKIPEDIA_URL": f"{url}/wikipedia/w/api.php",
            "WHYPAPER_EMAIL_URL": "",
            "WHYPAPER_MEANING_MODEL": "",
            "no_proxy": "127.0.0.1",
        }
        server.shutdown()
