import os
import shutil
import subprocess
import sys
from itertools import count
from urllib.parse import urlsplit

import pytest
from django.db import connection

from tests.operating.chores.apps import WITH_CHORES
from tests.operating.cluster import own_cluster
from tests.operating.processes import ROOT, Running, plain_environment
from tests.operating.sites import Site
from whypaper.backups.saving import back_up


@pytest.fixture
def whypaper(settings):
    """Starts a command, offline, in the test's data folder."""
    started = []

    def start(*arguments, **variables):
        variables = {
            "WHYPAPER_DATA_DIR": settings.DATA_DIR,
            "WHYPAPER_OFFLINE": True,
            "WHYPAPER_MEANING_MODEL": "",
            **variables,
        }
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
    shared = {"DATABASE_URL": url, **WITH_CHORES}
    return lambda *arguments, **variables: whypaper(*arguments, **shared | variables)


@pytest.fixture(scope="session")
def cluster():
    with own_cluster() as cluster:
        yield cluster


@pytest.fixture
def new_site(whypaper, request, tmp_path):
    """An empty folder and database, by default of the kind that the tests run on."""
    numbers = count()

    def new_site(vendor=connection.vendor, folder=None):
        folder = folder or tmp_path / f"site-{next(numbers)}"
        url = request.getfixturevalue("cluster").new_database() if vendor == "postgresql" else ""
        return Site(whypaper, folder, url)

    return new_site


@pytest.fixture
def copy_of_site(transactional_db, new_site, tmp_path):
    """The same, but restored from a backup of what the test has made so far."""

    def copy_of_site(*arguments, **options):
        site = new_site(*arguments, **options)
        back_up(tmp_path / "copy")
        site.does("restore", tmp_path / "copy")
        return site

    return copy_of_site


@pytest.fixture
def online(services, smtp, settings):
    """Variables that put a process online, with the mail server and every service a stand-in."""
    addresses = ("ARXIV_OAI_URL", "ARXIV_API_URL", "OPENALEX_URL", "WIKIPEDIA_URL")
    return {
        "WHYPAPER_OFFLINE": False,
        "WHYPAPER_EMAIL_URL": "smtp://{}:{}".format(*smtp.address),
        **{f"WHYPAPER_{name}": getattr(settings, name) for name in addresses},
    }


@pytest.fixture
def small_disk(tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    command = ["mount", "-t", "tmpfs", "-o", "size=24m", "tmpfs", folder]
    if not shutil.which("mount") or subprocess.run(command, capture_output=True).returncode:
        pytest.skip("mounting a small disk needs root on Linux")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)
