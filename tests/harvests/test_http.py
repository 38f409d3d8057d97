import logging
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import pairwise

import pytest
from django.db import connection
from django.utils import timezone
from django.utils.http import http_date

from harvests.sources import arxiv, http, openalex
from harvests.sources.http import ServiceError, Unreachable
from papers.records import Record
from tests.stand_ins.server import Reply, cut_off, hung_up


def ask_arxiv():
    return arxiv.list_records("cs", arxiv.EARLIEST_DAY)


def ask_openalex():
    return openalex.list_works("search", "paper", arxiv.EARLIEST_DAY)


@pytest.fixture
def sleeps(monkeypatch):
    slept = []
    monkeypatch.setattr(http.time, "sleep", slept.append)
    return slept


def test_requests_name_the_product_and_its_operator(services, settings):
    settings.CONTACT = "zoë@example.org\n"
    ask_arxiv()
    agent = services.arxiv.requests[0].headers["User-Agent"]
    assert agent.startswith("WhypaperBot/1.0 (zo%C3%AB@example.org) python-requests/")


def test_offline_nothing_is_contacted(services, settings):
    settings.OFFLINE = True
    for ask in (ask_arxiv, ask_openalex):
        with pytest.raises(ServiceError, match="offline"):
            ask()
    assert not services.arxiv.requests + services.openalex.requests


def test_arxiv_gets_three_seconds_between_requests():
    assert timedelta(seconds=3) <= arxiv.ARXIV.gap


def test_callers_at_once_take_turns_at_one_pace(services, transactional_db, monkeypatch):
    monkeypatch.setattr(arxiv.ARXIV, "gap", timedelta(seconds=0.1))

    def call(number):
        try:
            ask_arxiv() if number % 2 else list(arxiv.papers_by_id(["2501.00001"]))
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(call, range(4)))
    gaps = [later.began - earlier.ended for earlier, later in pairwise(services.arxiv.requests)]
    assert len(gaps) == 3
    assert min(gaps) >= 0.1


@pytest.mark.parametrize("status", [406, 429, 503])
@pytest.mark.parametrize("form", [str, lambda seconds: http_date(time.time() + seconds)])
def test_retry_after_is_obeyed_in_both_forms(services, sleeps, status, form):
    services.arxiv.then(Reply("Busy", status, {"Retry-After": form(40)}))
    ask_arxiv()
    assert len(services.arxiv.requests) == 2
    assert sleeps[1] == pytest.approx(38, abs=2)


@pytest.mark.parametrize("headers", [{}, {"Retry-After": "soon"}, {"Retry-After": "-5"}])
def test_without_a_usable_retry_after_the_waits_double(services, sleeps, monkeypatch, headers):
    monkeypatch.setattr(http, "FIRST_BACKOFF", timedelta(seconds=10))
    services.arxiv.then(*[Reply("Busy", 503, headers)] * 3)
    with pytest.raises(ServiceError, match="HTTP 503") as raised:
        ask_arxiv()
    assert sleeps[1:] == pytest.approx([9, 19], abs=1)
    assert raised.value.retry_at > timezone.now()


@pytest.mark.parametrize("asked, hours", [("36000", 10), ("9" * 400, 24)])
def test_a_long_wait_is_not_slept_and_holds_for_later_callers(services, sleeps, asked, hours):
    services.arxiv.then(Reply("Busy", 429, {"Retry-After": asked}))
    for _ in range(2):
        with pytest.raises(ServiceError, match="pause until") as raised:
            ask_arxiv()
        wait = raised.value.retry_at - timezone.now()
        assert wait / timedelta(hours=1) == pytest.approx(hours, abs=0.1)
    assert len(services.arxiv.requests) == 1
    assert sum(sleeps) == 0


@pytest.mark.parametrize(
    "damage",
    [cut_off, hung_up, Reply(""), Reply("<html>Sign in to the network</html>"), Reply({"a": 1})],
)
@pytest.mark.parametrize("name, ask", [("arxiv", ask_arxiv), ("openalex", ask_openalex)])
def test_a_damaged_page_is_asked_for_again_and_never_accepted(services, damage, name, ask):
    stand_in = services.stand_ins[name]
    services.arxiv.add(Record(title="A paper"))
    services.openalex.add(Record(title="A paper"))
    stand_in.then(damage)
    assert len(ask().records) == 1
    stand_in.then(*[damage] * http.ATTEMPTS)
    with pytest.raises(ServiceError, match="cut off or unreadable"):
        ask()


def test_a_silent_service_times_out(services, monkeypatch):
    monkeypatch.setattr(http, "TIMEOUT_SECONDS", (5, 0.02))
    services.arxiv.then(*[lambda reply: time.sleep(0.5) or reply] * http.ATTEMPTS)
    with pytest.raises(Unreachable, match="did not answer in time"):
        ask_arxiv()


def test_a_service_that_is_down_is_unreachable(services, settings):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        settings.ARXIV_OAI_URL = f"http://127.0.0.1:{unheard.getsockname()[1]}/oai"
        with pytest.raises(Unreachable, match="arXiv could not be reached"):
            ask_arxiv()


def test_a_spent_budget_waits_for_midnight(services):
    services.openalex.credits = 0
    with pytest.raises(ServiceError, match=r"budget is spent.*free key") as raised:
        ask_openalex()
    assert f"{raised.value.retry_at:%H:%M %Z}" == "00:00 UTC"
    assert timedelta() < raised.value.retry_at - timezone.now() <= timedelta(days=1)
    assert len(services.openalex.requests) == 1


def test_a_paid_filter_is_never_retried(services):
    with pytest.raises(ServiceError, match="paid plan") as raised:
        openalex.get_list("works", {"filter": "from_updated_date:2026-01-01"})
    assert raised.value.retry_at is None
    assert len(services.openalex.requests) == 1


def test_going_too_fast_is_retried(services):
    body = {"error": "Rate limit exceeded", "message": "Too many requests.", "retryAfter": 0}
    services.openalex.then(Reply(body, 429, {"Retry-After": 0}))
    assert ask_openalex().records == []


def test_the_key_goes_only_to_openalex_and_only_in_a_header(services, settings, caplog):
    caplog.set_level(logging.DEBUG)
    settings.OPENALEX_KEY = key = services.openalex.key
    ask_openalex()
    ask_arxiv()
    assert services.openalex.requests[0].headers["Authorization"] == f"Bearer {key}"
    assert key not in services.openalex.requests[0].url + caplog.text
    assert key not in str(services.arxiv.requests)


@pytest.mark.parametrize("key", ["wrong-secret", "wrong\nsecret", "wrong’secret"])
def test_a_bad_key_is_named_as_the_cause_but_never_shown(services, settings, key):
    settings.OPENALEX_KEY = key
    with pytest.raises(ServiceError, match="key") as raised:
        ask_openalex()
    assert "secret" not in str(raised.value)
    assert raised.value.retry_at is None
