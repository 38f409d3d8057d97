"""A PostgreSQL server of the tests' own, which they are free to stop."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psycopg
import pytest

from tests.operating.processes import free_port


class Cluster:
    def __init__(self, programs, folder):
        self.programs, self.folder, self.port = programs, folder, free_port()
        self.user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        self.numbers = count()
        if self.user:
            shutil.chown(folder, self.user)
        self._run("initdb", "-A", "trust", "-U", "postgres", "-E", "UTF8", "--no-locale", "-N")

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k '' -c fsync=off"
        self._run("pg_ctl", "start", "--log", self.folder / "log", "--options", options)

    def crash(self):
        self._run("pg_ctl", "stop", "--mode", "immediate")

    @property
    def is_running(self):
        return (self.folder / "postmaster.pid").exists()

    def new_database(self):
        server, name = f"postgres://postgres@127.0.0.1:{self.port}", f"site{next(self.numbers)}"
        with psycopg.connect(server, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    def _run(self, program, *arguments):
        command = [self.programs / program, "--pgdata", self.folder, *arguments]
        subprocess.run(command, user=self.user, cwd="/", check=True, stdout=subprocess.DEVNULL)


@contextmanager
def own_cluster():
    on_debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    if not (initdb := shutil.which("initdb") or next(iter(on_debian), None)):
        pytest.skip("PostgreSQL's server programs are not installed")
    with tempfile.TemporaryDirectory(prefix="whypaper-postgresql-") as folder:
        cluster = Cluster(Path(initdb).resolve().parent, Path(folder))
        cluster.start()
        try:
            yield cluster
        finally:
            if cluster.is_running:
                cluster.crash()
