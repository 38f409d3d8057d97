"""Times each import, export and digest at a usual size and at ten times that.

DATA is a data folder with indexed papers, and is copied. Requests go to a real server, and mail to
a real SMTP server on loopback. The libraries are drawn from the corpus, and half of their records
match nothing.
"""

import io
import socket
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import orjson
import requests
from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Sink
from django.conf import settings
from openpyxl import Workbook

from accounts.models import User
from benchmarks.tools.client import Reader
from benchmarks.tools.measuring import print_table, seconds
from benchmarks.tools.samples import library
from benchmarks.tools.site import install, serving
from digests.atom import open_address
from digests.models import Subscription
from digests.sending import send_due
from feeds.lifecycle import create_feed
from papers.corpus import current_corpus
from papers.formats.writing import FORMATS
from papers.records import Record

LIBRARY, PASTED, FEED_EXPORT, READERS = 2_000, 200, 100, 20  # the usual sizes
Timings = Iterator[tuple[str, int, float]]  # what, its size, and seconds
_numbers = count()


class Bench:
    def __init__(self, address: str, times: int) -> None:
        self.address, self.times = address, times

    def reader(self) -> Reader:
        return Reader(self.address, User.objects.create_user(f"transfers-{next(_numbers)}"))

    def send(self, reader: Reader, path: str, file: bytes | None = None) -> bytes:
        with requests.Session() as session:
            session.trust_env = False
            answer = session.request(
                "POST" if file else "GET",
                f"http://{self.address}{path}",
                headers={"Authorization": f"Token {reader.token}"},
                files={"file": ("library", file)} if file else None,
            )
        if not answer.ok:
            raise RuntimeError(f"{path} answered {answer.status_code}: {answer.text[:300]}")
        return answer.content

    def imports(self) -> Timings:
        records = library(LIBRARY * self.times)
        files = {each.label: each.write(records).encode() for each in FORMATS.values()}
        for label, file in (files | {"xlsx": workbook(records)}).items():
            took = seconds(self.send, self.reader(), "/api/v1/imports/", file)
            yield f"{label} upload to suggestions", len(records), took
        known = [record for record in records if record.arxiv_id][: PASTED * self.times]
        for label, field in (("ids", "arxiv_id"), ("titles", "title")):
            text = "\n".join(getattr(record, field) for record in known)
            took = seconds(self.reader().api, "imports/", {"text": text})
            yield f"Pasted {label} to suggestions", len(known), took

    def exports(self) -> Timings:
        reader, size, top = self.reader(), LIBRARY * self.times, FEED_EXPORT * self.times
        file = FORMATS["csl"].write(library(size)).encode()
        report = orjson.loads(self.send(reader, "/api/v1/imports/", file))
        use = partial(reader.page, f"/library/{report['id']}/use/")
        yield "One feed from an import", size, seconds(use, {"use": "one"})
        yield "An import into saved papers", size, seconds(use, {"use": "saved"})
        feed = reader.api("feeds/")["results"][0]["id"]
        for key, each in FORMATS.items():
            took = seconds(reader.page, f"/saved/export/{key}/")
            yield f"Saved papers as {each.label}", size, took
            took = seconds(reader.page, f"/feeds/{feed}/export/{key}/", limit=top)
            yield f"A feed as {each.label}", top, took
        archive = "/api/v1/account/archive/"
        yield "Account download", size, seconds(self.send, reader, archive)
        download = self.send(reader, archive)
        yield "Account load", size, seconds(self.send, self.reader(), archive, download)
        confirmed = {"confirmation": reader.api("account/")["username"]}
        yield "Account deletion", size, seconds(reader.api, "account/delete/", confirmed)

    def digests(self) -> Timings:
        corpus, size, paths = current_corpus(), READERS * self.times, []
        for seed in np.random.default_rng(size).choice(corpus.index.keys, size).tolist():
            name = f"transfers-{next(_numbers)}"
            feed = create_feed(User.objects.create_user(name, f"{name}@example.org"), name, [seed])
            Subscription.objects.create(feed=feed, frequency="daily")
            paths.append(urlsplit(open_address(feed).address).path)
        poll = self.reader().page
        for label in ("first", "later"):
            yield f"Atom feeds, {label} poll", size, sum(seconds(poll, path) for path in paths)
        outcomes: dict[str, int] = {}
        took = seconds(lambda: outcomes.update(send_due()))
        if outcomes.keys() - {"sent", "had nothing new"} or not outcomes.get("sent"):
            raise RuntimeError(f"The digests did not go out: {outcomes}")
        yield "Daily e-mails", size, took


def workbook(records: list[Record]) -> bytes:
    book, file = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    sheet.append(["Title", "Authors", "Abstract", "arXiv id"])
    for each in records:
        sheet.append([each.title, "; ".join(each.authors), each.abstract, each.arxiv_id])
    book.save(file)
    return file.getvalue()


def start_mail_server() -> Callable[[], None]:
    """Points this process's mail at a server that drops it. Gives the function that stops it."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        host, port = free.getsockname()
    server = Controller(Sink(), host, port)
    server.start()
    settings.EMAIL_CONFIGURED = True
    settings.MAILERS = {"default": {"OPTIONS": {"host": host, "port": port}}}
    return server.stop


def measure(address: str, times: int) -> list[tuple[str, int, float]]:
    bench = Bench(address, times)
    bench.reader().page("/library/")  # waits for the server to have warmed up
    return [*bench.imports(), *bench.exports(), *bench.digests()]


def main(data: Path) -> None:
    install(data)
    Subscription.objects.all().delete()  # the copy's own readers are no part of the figures
    with serving() as address:
        stop_mail_server = start_mail_server()
        usual, large = measure(address, 1), measure(address, 10)
        stop_mail_server()
    print_table(
        ["Transfer", "Usual size", "Seconds", "Ten times", "Seconds", "Ratio"],
        [
            (what, f"{size:,}", f"{took:.3f}", f"{more:,}", f"{longer:.3f}", f"{longer / took:.1f}")
            for (what, size, took), (_, more, longer) in zip(usual, large, strict=True)
        ],
    )
