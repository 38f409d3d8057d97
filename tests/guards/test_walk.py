"""Every route, as everyone: routes.yaml says who may reach what."""

import re
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import replace

import pytest
from django.db import connection

from accounts.archive import export_account
from studies.middleware import OWN_ROUTES
from tests.guards.planting import word_for
from tests.guards.routes import NAME, Call, listed_calls, site_routes

CAST = ["owner", "stranger", "participant", "visitor"]
METHODS = {"GET", "POST", "PUT", "PATCH", "DELETE"}
POLICY = {"default-src 'self'", "base-uri 'none'", "object-src 'none'", "frame-ancestors 'none'"}
MISSING = object()
NONSENSE = [MISSING, "<x> ²", "a\0b", "-1", "9" * 20, "9" * 5000]
_WRITE = re.compile(r'\s*(?:INSERT|UPDATE|DELETE)[^"]*"(\w+)"')
_NOTED_ANYWAY = (
    'UPDATE "studies_participant" SET "last_seen"',
    'UPDATE "accounts_apitoken" SET "last_used_at"',
)


@contextmanager
def watching_writes():
    """The tables that were written to."""
    tables = set()

    def watch(execute, sql, *arguments):
        if (write := _WRITE.match(sql)) and not sql.startswith(_NOTED_ANYWAY):
            tables.add(write[1])
        return execute(sql, *arguments)

    with connection.execute_wrapper(watch):
        yield tables


def is_refusal(match, who, response):
    to = response.get("Location", "")
    if who == "participant" and match.view_name not in OWN_ROUTES:
        return response.status_code >= 400 or to.startswith("/study/step/")
    return response.status_code >= 400 or to.startswith(("/sign-in/?next", "/admin/login/"))


def shows_private_text(response):
    return word_for("private") in f"{response.headers}{response.getvalue()}".lower()


def policy_faults(call, response):
    policy = set(response.get("Content-Security-Policy", "").split("; "))
    looser = policy - POLICY - {"img-src 'self' data:"}
    if call.path == "/api/v1/docs/":  # Swagger UI styles its elements inline
        looser = {each for each in looser if not each.startswith("style-src")}
    if looser or not policy >= POLICY:
        yield f"has the policy {policy}"


def faults_of(site, who, call):
    visitor, own = getattr(site, who), who == "owner" or who == "admin"
    with visitor.trying():
        with watching_writes() as written:
            response = visitor.send(call.filled(site.things))
        refused = is_refusal(call.match(site.things), who, response)
        if response.status_code >= 500 or refused == (who in call.allowed):
            yield f"answered {response.status_code} {response.content[-300:] if refused else ''}"
        if refused and written:
            yield f"was refused, but wrote to {written}"
        if not own and not (call.allowed >= {who, "by-secret"}):
            if shows_private_text(response):
                yield "shows the owner's text"
            if written and export_account(site.owner.user) != site.owners_data:
                yield "changed the owner's data"
        yield from policy_faults(call, response)


def test_the_table_has_every_route(site):
    known = {call.match(site.things).route for call in site.calls()}
    of_admin = re.compile(r"admin/\w+/\w+/(|add/|<path:object_id>/(|change/|delete/|history/))")
    unknown = [
        route
        for route, entry in site_routes()
        if route not in known
        and not of_admin.fullmatch(route)
        and not entry.callback.__module__.startswith("django.contrib.")
        and not route.startswith("admin/accounts/user/")
    ]
    assert not unknown, "Say in routes.yaml who may reach these."


@pytest.mark.parametrize("who", [*CAST, "admin"])
def test_each_reaches_what_the_table_says_and_no_more(site, who):
    site.owners_data = export_account(site.owner.user)
    assert word_for("private").encode() in site.owners_data
    calls = [call for call in site.calls() if who != "admin" or "admin" in call.allowed]
    faults = [f"{call} {fault}" for call in calls for fault in faults_of(site, who, call)]
    assert not faults, "\n".join(faults)


def test_all_of_admin_is_shut_to_a_reader(site):
    routes = [
        route for route, _ in site_routes() if re.match("admin/(?!log(in|out)/)[^(]*$", route)
    ]
    assert len(routes) > 100
    for route in routes:
        response = site.owner.send(Call("POST", "/" + re.sub("<.*?>", "1", route)))
        assert response.get("Location", "").startswith("/admin/login/"), route


def test_a_method_that_is_not_in_the_table_does_nothing_that_a_get_would_not(site):
    by_route, faults = defaultdict(dict), []
    for call in listed_calls():
        by_route[call.match(site.things).route].setdefault(call.method, call)
    for calls in by_route.values():
        call = calls.get("POST") or next(iter(calls.values()))
        visitor = site.allowed_to(call) or site.owner
        # A page's other methods are all one to Django, unless the view asks for them.
        for method in (METHODS if call.is_api else {"GET", "POST"}) - calls.keys():
            with visitor.trying():
                if "GET" in calls:
                    visitor.send(calls["GET"].filled(site.things))
                with watching_writes() as written:
                    response = visitor.send(replace(call, method=method).filled(site.things))
            written -= {"field_study_fieldevent"}  # a page that is shown is logged
            if written or (call.is_api and response.status_code != 405):
                faults.append(f"{method} {call.path} answered {response.status_code} {written}")
    assert not faults, "\n".join(faults)


def spoiled(call, things, parts):
    """The call with one value at a time missing or replaced."""
    good = call.filled(things)
    for bad in NONSENSE:
        for name in NAME.findall(call.path) if "path" in parts and bad is not MISSING else ():
            yield name, bad, call.filled(things | {name: bad})
        for part in parts - {"path"}:
            for name in (values := getattr(good, part)):
                changed = {k: v for k, v in (values | {name: bad}).items() if v is not MISSING}
                yield name, bad, replace(good, **{part: changed})


def test_no_missing_or_nonsense_value_is_a_server_error(site):
    faults = []
    for call in listed_calls():
        visitor = site.allowed_to(call) or site.owner
        parts = {"path"} if call.path.startswith("/api/") else {"path", "query", "body"}
        for name, bad, variant in spoiled(call, site.things, parts):  # test_schema.py has the API
            try:
                with visitor.trying():
                    assert visitor.send(variant).status_code < 500
            except Exception as error:
                faults.append(f"{call} with {name}={bad!r:.30}: {error!r:.150}")
    assert not faults, "\n".join(faults)
