"""The files in deploy/, changed only in their ports and paths."""

import logging
import re
import shlex
import shutil
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest
import requests

from accounts.models import Invitation
from digests.models import AtomFeed
from tests.fixtures.people import PASSWORD
from tests.operating.processes import ROOT, Running, eventually, free_port, plain_environment
from tests.operating.sites import SERVE, Remote
from whypaper.logs import DiscreetFormatter


def program(name):
    if not (path := shutil.which(name) or shutil.which(name, path="/usr/sbin")):
        pytest.skip(f"{name} is not installed")
    return path


def deployed(name, changes):
    text = (ROOT / "deploy" / name).read_text()
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


def assignments(text):
    return dict(re.findall(r"^(\w+)=(.*)$", text, re.MULTILINE))


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def proxy(tmp_path):
    nginx, ports = program("nginx"), {name: free_port() for name in ("http", "https", "node")}
    certify = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    name = "-subj /CN=whypaper -addext subjectAltName=IP:127.0.0.1"
    command = [program("openssl"), *certify.split(), *name.split()]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    changes = {
        "listen 80": f"listen 127.0.0.1:{ports['http']}",
        "listen 443": f"listen 127.0.0.1:{ports['https']}",
        ":8000": f":{ports['node']}",
        "papers.example.org": "127.0.0.1",
        "/etc/ssl/whypaper": tmp_path,
        "/var/log/nginx": tmp_path,
    }
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}"
        f"http {{ {scratch} {deployed('nginx.conf', changes)} }}"
    )
    running = Running([nginx, "-p", tmp_path, "-c", "nginx.conf"], plain_environment())
    try:
        eventually(
            lambda: is_open(ports["https"]) or running.process.poll(), lambda: running.output
        )
        assert running.process.poll() is None, running.output
        yield SimpleNamespace(
            running=running, address=f"https://127.0.0.1:{ports['https']}", **ports
        )
    finally:
        running.stop()


def test_the_site_behind_the_proxy(on_test_database, proxy, feed, settings, tmp_path):
    here = {
        "https://papers.example.org": proxy.address,
        "/var/lib/whypaper/data": settings.DATA_DIR,
    }
    variables = assignments(deployed("whypaper.env", here))
    unit = assignments(deployed("whypaper.service", {"8000": proxy.node}))
    site = on_test_database(*shlex.split(unit["ExecStart"])[1:], "--workers=1", **variables)
    check = on_test_database("check", "--deploy", "--fail-level=WARNING", **variables)
    assert site.address == f"{proxy.address}/"
    assert check.ends() == 0, check.output

    browser = requests.Session()
    browser.verify, browser.trust_env = str(tmp_path / "fullchain.pem"), False
    page = browser.get(site.address)
    assert "max-age" in page.headers["Strict-Transport-Security"]
    form = {"username": "owner", "password": PASSWORD}
    form["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
    assert feed.name in browser.post(page.url, form, headers={"Origin": proxy.address}).text
    assert [cookie.secure for cookie in browser.cookies] == [True, True]
    assert browser.get(f"{site.address}static/css/site.css").headers["Content-Encoding"] == "gzip"
    assert browser.get(f"{site.address}api/v1/papers/", params={"q": "😀" * 1_000}).ok
    token = Remote(feed).headers
    for megabytes in (51, 70):
        file = {"file": bytes(megabytes * 2**20)}
        by_api = browser.post(f"{site.address}api/v1/imports/", files=file, headers=token)
        by_page = browser.post(f"{site.address}library/", files=file)
        assert (by_api.status_code, by_page.status_code) == (413, 413)
        assert by_api.json()["detail"] == by_page.text == "An upload can be at most 50 MB."
    file = {"file": bytes(settings.MAX_UPLOAD_BYTES)}
    at_the_limit = browser.post(f"{site.address}api/v1/imports/", files=file, headers=token)
    assert at_the_limit.status_code == 400

    atom, invitation = AtomFeed.objects.create(feed=feed), Invitation.objects.create()
    paths = [f"/atom/{atom.secret}.xml", f"/sign-up/{invitation.code}/", f"/?next={atom.secret}"]

    def visit(origin):
        options = {"headers": {"Referer": atom.address}, "allow_redirects": False}
        return [browser.get(origin + path, **options).status_code for path in paths]

    assert visit(proxy.address)[0] == 200
    assert visit(f"http://127.0.0.1:{proxy.http}") == [301] * 3
    assert site.stop() == 0
    assert visit(proxy.address) == [502] * 3
    proxy.running.stop()
    logs = (tmp_path / "whypaper.log").read_text() + proxy.running.output + site.output
    assert all(f"GET /atom {status}" in logs for status in (200, 301, 502))
    for secret in (atom.secret, invitation.code, PASSWORD, token["Authorization"][6:]):
        assert secret not in logs


def test_systemd_accepts_the_unit(tmp_path):
    unit = tmp_path / "whypaper.service"
    unit.write_text(deployed(unit.name, {"/opt/whypaper/bin/whypaper": sys.executable}))
    command = [program("systemd-analyze"), "verify", unit]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, unit.name in result.stderr) == (0, False), result.stderr


def test_a_failing_request_leaves_no_secret_in_the_log(on_test_database, feed, settings):
    secret = AtomFeed.objects.create(feed=feed).secret
    shutil.rmtree(settings.INDEX_DIR)
    site = on_test_database(*SERVE, "--no-worker")
    assert requests.get(f"{site.address}atom/{secret}.xml").status_code == 503
    host, port = site.address.split("/")[2].split(":")
    with socket.create_connection((host, int(port))) as raw:  # gunicorn quotes a malformed line
        raw.sendall(f"/atom/{secret}.xml\r\n\r\n".encode())
        assert b"400" in raw.recv(100)
    site.stop()
    assert site.output.count("/atom/[hidden].xml") >= 2
    assert secret not in site.output


@pytest.mark.parametrize(
    ("line", "logged"),
    [
        ("GET /password/Mg/cxk1ab-0123456789abcdef0123456789abcdef/", "GET /password/Mg/[hidden]/"),
        (
            "?next=%2Fstudy%2Fresume%2FJ4-x_9aaaaaaaaaaaaaaaaaa%2F",
            "?next=%2Fstudy%2Fresume%2F[hidden]%2F",
        ),
        ("Token wp_" + "a" * 43, "Token [hidden]"),
        ("Bearer my-openalex-key", "Bearer [hidden]"),
        (
            "lib/django_tasks_database_backend/models.py",
            "lib/django_tasks_database_backend/models.py",
        ),
    ],
)
def test_secrets_are_hidden_in_tracebacks_too(line, logged, settings):
    settings.OPENALEX_KEY = "my-openalex-key"
    record = logging.makeLogRecord({"exc_info": (ValueError, ValueError(line), None)})
    assert DiscreetFormatter().format(record).endswith(logged)
