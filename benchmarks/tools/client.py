"""A client for a running site, light enough not to weigh on what is timed."""

import json
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.test import Client

from accounts.models import User
from accounts.tokens import create_token


class Reader:
    """One signed-in reader on one kept-alive connection."""

    CSRF = "x" * 32

    def __init__(self, address: str, user: User) -> None:
        client = Client()
        client.force_login(user)
        session = client.cookies[settings.SESSION_COOKIE_NAME].OutputString(attrs=[])
        self.cookies = f"{session}; {settings.CSRF_COOKIE_NAME}={self.CSRF}"
        _, self.token = create_token(user, "benchmark")
        self.connection = HTTPConnection(address, timeout=120)

    def api(self, path: str, body: Any = None, **query: Any) -> Any:
        """A GET or, with a body, a POST."""
        headers = {"Authorization": f"Token {self.token}", "Content-Type": "application/json"}
        sent = None if body is None else json.dumps(body)
        return json.loads(self._send(f"/api/v1/{path}", query, sent, headers) or "null")

    def page(self, path: str, form: Any = None, htmx: bool = False, **query: Any) -> bytes:
        headers = {
            "Cookie": self.cookies,
            "X-CSRFToken": self.CSRF,
            "Content-Type": "application/x-www-form-urlencoded",
            **({"HX-Request": "true"} if htmx else {}),
        }
        return self._send(path, query, None if form is None else urlencode(form, True), headers)

    def _send(
        self, path: str, query: dict[str, Any], body: str | None, headers: dict[str, str]
    ) -> bytes:
        address = f"{path}?{urlencode(query)}" if query else path
        self.connection.request("GET" if body is None else "POST", address, body, headers)
        response = self.connection.getresponse()
        content = response.read()
        if response.status >= 400 or "sign-in" in response.getheader("Location", ""):
            raise RuntimeError(f"{address} answered {response.status}: {content[:300]!r}")
        return content
