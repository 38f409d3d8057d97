import os
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
from django.core.management import CommandError, call_command

from tests.operating.installed import assert_opens_on_a_feed
from tests.operating.processes import Running, plain_environment
from tests.operating.sites import SERVE
from whypaper.listening import adopt_address


def test_an_empty_folder_becomes_a_site_whose_link_makes_one_admin(whypaper):
    site = whypaper("serve", "--port=0", "--host=127.0.0.2", "--workers=2", "--no-worker")
    token = whypaper("token", "ada", "--create")  # both migrate the folder at once
    link = site.says(r"one-time link:\s+(\S+)")[1]
    assert site.address.startswith("http://127.0.0.2:")
    assert link.startswith(site.address)
    assert "no admin yet" in requests.get(f"{site.address}account/").text
    assert requests.get(f"{site.address}health/").json() == {"status": "ok"}
    for characters, served in ((1_000, True), (10_000, False)):
        assert requests.get(f"{site.address}health/", {"q": "語" * characters}).ok == served
    assert token.ends() == 0
    header = {"Authorization": f"Token {token.output.splitlines()[-1]}"}
    assert (
        requests.get(f"{site.address}api/v1/account/", headers=header).json()["username"] == "ada"
    )

    visitors = {f"admin{number}": requests.Session() for number in range(3)}
    for visitor in visitors.values():
        visitor.get(link)

    def sign_up(name):
        form = {"username": name, "password1": "long enough!", "password2": "long enough!"}
        form["csrfmiddlewaretoken"] = visitors[name].cookies["csrftoken"]
        return visitors[name].post(link, form, allow_redirects=False).status_code

    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(sign_up, visitors)) == [302, 400, 400]
    assert site.stop() == 0
    assert "Traceback" not in site.output

    again = whypaper(*SERVE, "--no-worker")
    again.says("Ctrl-C stops")
    assert "one-time link" not in again.output


def test_the_demo_opens_on_a_feed_and_keeps_to_its_own_folder(whypaper, settings):
    demo = whypaper(*SERVE, "--demo", DATABASE_URL=f"sqlite:///{settings.DATA_DIR}/real.sqlite3")
    assert_opens_on_a_feed(demo.address)
    assert demo.stop() == 0
    assert "Traceback" not in demo.output
    assert [path.name for path in settings.DATA_DIR.iterdir()] == ["demo"]

    elsewhere = whypaper(*SERVE, "--demo", "--no-worker", WHYPAPER_SITE_URL="http://demo.example")
    address = elsewhere.says(r"listens on (\S+)")[1]
    assert "/sign-in/" in requests.get(address).url
    assert_opens_on_a_feed(elsewhere.address.replace("http://demo.example", address))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGHUP], ids=["ctrl-c", "hang-up"])
def test_the_terminal_stops_it_quietly(on_test_database, number):
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # the tests may run under nohup
    site = on_test_database(*SERVE)
    signal.signal(signal.SIGHUP, inherited)
    with requests.Session() as kept_alive:
        assert kept_alive.get(f"{site.address}health/").ok
        os.killpg(site.process.pid, number)
        assert site.ends() == 0
    assert site.output.endswith("Ctrl-C stops the site.\n")


def test_a_low_limit_on_open_files_does_not_stop_the_index_from_being_mapped(settings):
    limited = ["sh", "-c", 'ulimit -S -n 64 && exec "$@"', "sh", sys.executable, "manage.py"]
    environment = plain_environment(WHYPAPER_DATA_DIR=settings.DATA_DIR, WHYPAPER_MEANING_MODEL="")
    demo = Running([*limited, *SERVE, "--demo", "--no-worker"], environment)
    try:
        assert_opens_on_a_feed(demo.address)
    finally:
        demo.stop()


@pytest.mark.django_db
def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        with pytest.raises(CommandError, match=f"Port {port} on 127.0.0.1 is in use"):
            call_command("serve", port=port)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("option", "message"),
    [("--port=70000", "no port"), ("--workers=0", "at least 1"), ("--dem", "unrecognized")],
)
def test_bad_options_are_named(option, message):
    with pytest.raises(CommandError, match=message):
        call_command("serve", option)


@pytest.mark.parametrize("chosen", ["", "http://papers.example"])
def test_listening_everywhere_accepts_any_name_unless_the_site_has_one(
    chosen, client, db, settings, monkeypatch
):
    monkeypatch.setenv("WHYPAPER_SITE_URL", chosen)
    settings.SITE_URL, settings.ALLOWED_HOSTS = chosen, ["papers.example"]
    with socket.socket() as unopened:
        unopened.bind(("0.0.0.0", 0))
        address = adopt_address("0.0.0.0", unopened)
    assert address.startswith(f"http://{socket.gethostname()}:")
    assert os.environ["WHYPAPER_SITE_URL"] == settings.SITE_URL == (chosen or address)
    status = client.get("/sign-in/", headers={"Host": "lab-server.example"}).status_code
    assert status == (400 if chosen else 200)
