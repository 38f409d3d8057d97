"""Checks an installed copy: `python -m tests.operating.installed PATH/TO/whypaper`."""

import subprocess
import sys
import tempfile
from urllib.parse import urljoin

import lxml.html
import requests

from papers.samples import sample_records
from tests.operating.processes import Running, plain_environment

SIGN_AN_ADMIN_IN = """
from django.test import Client
client = Client()
client.force_login(User.objects.create_superuser("admin"))
print(client.session.session_key)
"""


def assert_opens_on_a_feed(address):
    with requests.Session() as visitor:
        response = visitor.get(address, timeout=60)
        assert response.status_code == 200
        page = lxml.html.fromstring(response.text)
        text = page.text_content()
        assert "Why this feed" in text, response.url
        assert sum(record.title in text for record in sample_records()) >= 10
        assets = page.xpath("//link/@href | //script/@src")
        assert any(asset.endswith(".css") for asset in assets)
        for asset in assets:
            assert visitor.get(urljoin(address, asset), timeout=60).status_code == 200, asset


def assert_admin_has_each_asset_once(address, whypaper, environment):
    command = [whypaper, "shell", "-v0", "-c", SIGN_AN_ADMIN_IN]
    in_demo = environment | {"WHYPAPER_DEMO": "true"}
    cookies = {"whypaper-demo": subprocess.check_output(command, env=in_demo, text=True).strip()}
    response = requests.get(urljoin(address, "/admin/"), cookies=cookies, timeout=60)
    assets = lxml.html.fromstring(response.text).xpath("//link/@href | //script/@src")
    assert assets.count("/static/js/admin.js") == 1, assets


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.argv[1], "serve", "--demo", "--port=0"]
        environment = plain_environment(WHYPAPER_DATA_DIR=folder)
        demo = Running(command, environment, cwd=folder)
        try:
            assert_opens_on_a_feed(demo.address)
            assert_admin_has_each_asset_once(demo.address, sys.argv[1], environment)
        finally:
            code = demo.stop()
        assert code == 0 and "Traceback" not in demo.output, demo.output
    print("The installed demo serves a feed and its static files.")
