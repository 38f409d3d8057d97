"""An installation other than the test's own, and a reader who reaches one over HTTP."""

import errno
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psycopg
import pytest
import requests
from django_tasks_db.models import DBTaskResult

from accounts.tokens import create_token
from tests.operating.processes import PATIENCE_SECONDS, eventually

SERVE = ("serve", "--port=0", "--workers=1")


@dataclass
class Site:
    whypaper: Any
    folder: Path
    database_url: str

    def start(self, *arguments, **variables):
        own = {"WHYPAPER_DATA_DIR": self.folder, "DATABASE_URL": self.database_url}
        return self.whypaper(*arguments, **own | variables)

    def does(self, *arguments, code=0, **variables):
        """Runs a command to its end, and gives its output."""
        running = self.start(*arguments, **variables)
        assert running.ends() == code, running.output
        assert "Traceback" not in running.output, running.output
        return running.output

    def rows(self, sql):
        if self.database_url:
            connection = psycopg.connect(self.database_url)
        else:
            connection = sqlite3.connect(self.folder / "whypaper.sqlite3")
        with closing(connection):
            return connection.execute(sql).fetchall()


class Remote:
    """A feed's owner, at the API of whichever server `at` names."""

    def __init__(self, feed):
        self.headers = {"Authorization": f"Token {create_token(feed.owner, 'test')[1]}"}
        self.feed = f"feeds/{feed.pk}/"

    def at(self, server):
        self.address = server.address
        return self

    def send(self, path, body=None, **query):
        return requests.request(
            "GET" if body is None else "POST",
            f"{self.address}api/v1/{path}",
            params=query,
            json=body,
            headers=self.headers,
            timeout=PATIENCE_SECONDS,
        )

    def call(self, path, body=None, **query):
        response = self.send(path, body, **query)
        assert response.ok, response.text
        return response.json() if response.content else None

    def ranking(self):
        papers = self.call(f"{self.feed}papers/")["results"]
        assert papers
        return [(paper["id"], paper["score"]) for paper in papers]

    def rate(self, paper, rating="dislike"):
        self.call(f"{self.feed}ratings/", {"paper": paper, "rating": rating})

    def state(self):
        feed = self.call(self.feed)
        return {"revision": feed["revision"], "pending": feed["pending"]}

    def refresh(self):
        self.call(f"{self.feed}refresh/", {})

    def finds(self, words):
        return self.call("papers/", q=words)["count"]


def finished(result):
    """Waits for the end of a job in the test's own database."""
    return eventually(DBTaskResult.objects.filter(pk=result.id).exclude(finished_at=None).first)


def fill(disk, leaving=0):
    """Gives the file that takes up the disk."""
    ballast = disk / "ballast"
    with ballast.open("wb", buffering=0) as file:
        with pytest.raises(OSError) as full:
            while True:
                file.write(bytes(2**16))
        assert full.value.errno == errno.ENOSPC
        file.truncate(file.tell() - leaving)
    return ballast
