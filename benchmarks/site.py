"""A real `whypaper serve` on a copy of a data folder, and a client that times its answers."""

import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

import django

MANAGE = [sys.executable, str(Path(__file__).resolve().parents[1] / "manage.py")]


@contextmanager
def installation(data_dir: Path) -> Iterator[None]:
    """Starts Django in this process, on a scratch copy of `data_dir`."""
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(data_dir, scratch, dirs_exist_ok=True)
        os.environ.update(
            WHYPAPER_DATA_DIR=scratch,
            WHYPAPER_OFFLINE="true",
            DJANGO_SETTINGS_MODULE="whypaper.settings",
        )
        os.environ.setdefault("WHYPAPER_MEANING_MODEL", "")  # the default install, unless asked
        os.sync()  # or writing the copy out would slow the first commits that are timed
        subprocess.run([*MANAGE, "migrate", "--verbosity=0"], check=True)
        django.setup()
        yield


@contextmanager
def serving(*options: str) -> Iterator[str]:
    """Runs the server and gives its host and port."""
    command = [*MANAGE, "serve", "--offline", "--port=0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            found = (re.search(r"http://\S+", line) for line in server.stdout or ())
            yield urlsplit(next(filter(None, found))[0]).netloc
        finally:
            server.terminate()


class Reader:
    """One signed-in reader on one kept-alive connection."""

    CSRF = "x" * 32

    def __init__(self, address: str, user: Any) -> None:
        from django.conf import settings
        from django.test import Client

        from accounts.tokens import create_token

        client = Client()
        client.force_login(user)
        session = client.cookies[settings.SESSION_COOKIE_NAME].OutputString(attrs=[])
        self.cookies = f"{session}; {settings.CSRF_COOKIE_NAME}={self.CSRF}"
        _, self.token = create_token(user, "benchmark")
        self.connection = HTTPConnection(address, timeout=120)

    def api(self, path: str, body: Any = None, **query: Any) -> Any:
        """A GET or, with a body, a POST."""
        headers = {"Authorization": f"Token {self.token}", "Content-Type": "application/json"}
        sent = None if body is None else json.dumps(body)
        return json.loads(self._send(f"/api/v1/{path}", query, sent, headers) or "null")

    def page(self, path: str, form: Any = None, htmx: bool = False, **query: Any) -> bytes:
        headers = {
            "Cookie": self.cookies,
            "X-CSRFToken": self.CSRF,
            "Content-Type": "application/x-www-form-urlencoded",
            **({"HX-Request": "true"} if htmx else {}),
        }
        return self._send(path, query, None if form is None else urlencode(form, True), headers)

    def _send(
        self, path: str, query: dict[str, Any], body: str | None, headers: dict[str, str]
    ) -> bytes:
        address = f"{path}?{urlencode(query)}" if query else path
        self.connection.request("GET" if body is None else "POST", address, body, headers)
        response = self.connection.getresponse()
        content = response.read()
        if response.status >= 400 or "sign-in" in response.getheader("Location", ""):
            raise RuntimeError(f"{address} answered {response.status}: {content[:300]!r}")
        return content


def seconds(action: Callable[..., object], *arguments: Any, **options: Any) -> float:
    start = time.perf_counter()
    action(*arguments, **options)
    return time.perf_counter() - start


def median_ms(times: Iterable[float]) -> float:
    return 1000 * statistics.median(times)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|", flush=True)
