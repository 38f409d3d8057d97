import os
import sys
from urllib.parse import urlsplit

import pytest
from django.db import connection

from tests.operating.processes import ROOT, Running, plain_environment


@pytest.fixture
def whypaper(settings):
    """Starts a command, offline, in the test's data folder."""
    started = []

    def start(*arguments, **variables):
        variables = {"WHYPAPER_DATA_DIR": settings.DATA_DIR, "WHYPAPER_OFFLINE": True, **variables}
        command = [sys.executable, ROOT / "manage.py", *arguments]
        started.append(Running(command, plain_environment(**variables)))
        return started[-1]

    yield start
    for running in started:
        running.stop()


@pytest.fixture
def on_test_database(transactional_db, whypaper):
    """The same, but on the test's own database, and with the tasks of `chores`."""
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        url = f"sqlite:///{name}"
    else:
        url = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
    shared = {"DATABASE_URL": url, "DJANGO_SETTINGS_MODULE": "tests.operating.chores.settings"}
    return lambda *arguments, **variables: whypaper(*arguments, **shared, **variables)
