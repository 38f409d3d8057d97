"""The table of routes.yaml as calls, and the routes that the site really has."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import parse_qsl, quote

import yaml
from django.contrib import admin
from django.test import RequestFactory
from django.urls import URLResolver, get_resolver, resolve, reverse

NAME = re.compile(r"\$(\w+)")


@dataclass(frozen=True)
class Call:
    method: str
    path: str
    query: dict = field(default_factory=dict)
    body: dict = field(default_factory=dict)
    allowed: frozenset = frozenset()

    def __str__(self):
        query = "&".join(f"{key}={value}" for key, value in self.query.items() if value)
        return f"{self.method} {self.path}?{query}".removesuffix("?")

    @property
    def is_api(self):
        return self.path.startswith(("/api/", "/recommendations/"))

    def filled(self, things):
        path = NAME.sub(lambda name: quote(str(things[name[1]])), self.path)
        query, body = _filled(self.query, things), _filled(self.body, things)
        return replace(self, path=path, query=query, body=body)

    def match(self, things):
        return resolve(self.filled(things).path)


def _filled(value, things):
    if isinstance(value, dict):
        return {key: _filled(inner, things) for key, inner in value.items()}
    if isinstance(value, list):
        return [_filled(inner, things) for inner in value]
    name = isinstance(value, str) and NAME.fullmatch(value)
    return things[name[1]] if name else value


def listed_calls():
    table, calls = yaml.safe_load(Path(__file__).with_name("routes.yaml").read_bytes()), []
    for allowed, lines in table.items():
        for line, body in lines.items():
            method, address = line.split()
            path, _, query = address.partition("?")
            query = dict(parse_qsl(query, keep_blank_values=True))
            calls.append(Call(method, path, query, body or {}, frozenset(allowed.split())))
    return calls


def admin_calls(user, pages=("changelist", "add", "change", "delete")):
    """The pages that admin offers for each model, and for its newest row."""
    request, calls = RequestFactory().get("/"), []
    request.user = user
    for model, options in admin.site._registry.items():
        row = options.get_queryset(request).order_by("pk").last()
        for page in pages:
            of_row = page in ("change", "delete")
            if of_row and not row:
                continue
            name = f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}"
            path = reverse(name, args=[row.pk] if of_row else [])
            request.path, request.resolver_match = path, resolve(path)
            if page.startswith("change") or getattr(options, f"has_{page}_permission")(request):
                calls.append(Call("GET", path, allowed=frozenset(["admin"])))
    return calls


def site_routes(resolver=None, prefix=""):
    """Each route, as `ResolverMatch.route` spells it, with its pattern."""
    for entry in (resolver or get_resolver()).url_patterns:
        route = prefix + str(entry.pattern).removeprefix("^")
        if isinstance(entry, URLResolver):
            yield from site_routes(entry, route)
        else:
            yield route, entry
