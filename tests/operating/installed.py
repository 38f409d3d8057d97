"""Checks an installed copy: `python -m tests.operating.installed PATH/TO/whypaper`."""

import sys
import tempfile
from urllib.parse import urljoin

import lxml.html
import requests

from papers.samples import sample_records
from tests.operating.processes import Running, plain_environment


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


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.argv[1], "serve", "--demo", "--port=0"]
        demo = Running(command, plain_environment(WHYPAPER_DATA_DIR=folder), cwd=folder)
        try:
            assert_opens_on_a_feed(demo.address)
        finally:
            code = demo.stop()
        assert code == 0 and "Traceback" not in demo.output, demo.output
    print("The installed demo serves a feed and its static files.")
