"""schemathesis against our own schema. GUARD_EXAMPLES=200 makes it a long round."""

import os
import re

import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from tests.guards.routes import listed_calls

EXAMPLES = int(os.environ.get("GUARD_EXAMPLES", 8))


def _mixed(drawn, real, random):
    """Real ids and names in some of the places, so that a case gets past the look-ups."""
    if not isinstance(drawn, dict):
        return drawn
    return drawn | {key: value for key, value in real.items() if random.random() < 0.75}


def _request(case, good, random):
    case.query = _mixed(case.query or {}, good.query, random)
    case.body = _mixed(case.body, {} if "file" in good.body else good.body, random)
    options = case.as_transport_kwargs(base_url="http://localhost")
    if random.random() < 0.9:
        options["url"] = f"http://localhost{good.path}"
    return requests.Request(**options).prepare()


def _statuses(site, operation, good):
    statuses = set()
    cases = [operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]

    @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=HealthCheck)
    @given(st.one_of(cases), st.randoms(use_true_random=True))
    def send(case, random):
        request = _request(case, good, random)
        content = request.body or "", request.headers.get("Content-Type", "")
        with site.owner.trying():
            response = site.owner.client.generic(request.method, request.path_url, *content)
        assert response.status_code < 500
        statuses.add(response.status_code)

    send()
    return statuses


def test_no_request_that_the_schema_suggests_is_a_server_error(site):
    schema = schemathesis.openapi.from_dict(site.owner.get("/api/v1/schema/"))
    good_calls = {
        (call.method, re.sub(r"<.*?>", "", "/" + call.match(site.things).route)): call
        for call in reversed(listed_calls())
    }
    faults, answered = [], []
    for operation in (result.ok() for result in schema.get_all_operations()):
        good = good_calls[operation.method.upper(), re.sub(r"{.*?}", "", operation.path)]
        try:
            answered.append(min(_statuses(site, operation, good.filled(site.things))) < 300)
        except Exception as error:
            faults.append(f"{operation.label}: {error!r} {getattr(error, '__notes__', '')}")
    assert not faults, "\n".join(faults)
    assert sum(answered) > 0.8 * len(answered) > 50, "Too few cases got past the look-ups."
