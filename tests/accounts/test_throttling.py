import pytest
from rest_framework.test import APIClient

from accounts import throttling

ACCOUNT = "/api/v1/account/"


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    class Clock:
        now = 0.0

        def monotonic(self):
            return self.now

    monkeypatch.setattr(throttling, "time", Clock())
    monkeypatch.setattr(throttling, "_calls", throttling.Allowance(throttling.HOUR))
    return throttling.time


def test_a_reader_past_the_limit_waits_and_others_do_not(api, stranger_api, settings, clock):
    settings.API_CALLS_AN_HOUR = 4
    assert [api.get(ACCOUNT).status_code for _ in range(5)] == [200] * 4 + [429]
    assert api.get(ACCOUNT).headers["Retry-After"] == "900"
    assert stranger_api.get(ACCOUNT).status_code == 200
    clock.now += 900
    assert [api.get(ACCOUNT).status_code for _ in range(2)] == [200, 429]
    settings.API_CALLS_AN_HOUR = 0
    assert api.get(ACCOUNT).status_code == 200


def test_a_visitor_is_counted_by_address(db, settings):
    settings.API_CALLS_AN_HOUR = throttling.VISITOR_COST
    here, there = APIClient(), APIClient(REMOTE_ADDR="127.0.0.2")
    statuses = [each.get("/api/v1/docs/").status_code for each in (here, here, there)]
    assert statuses == [200, 429, 200]


def test_the_default_lets_a_busy_script_run(settings, clock):
    allowance = throttling.Allowance(throttling.HOUR)
    for _ in range(500 * 600):  # 500 calls a second, for ten minutes
        clock.now += 1 / 500
        assert not allowance.spend("script", 1 / settings.API_CALLS_AN_HOUR)
