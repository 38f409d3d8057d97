"""Someone who makes calls, as a browser or a script would."""

import copy
import json
from contextlib import contextmanager
from typing import NamedTuple
from urllib.parse import urlencode

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from accounts.tokens import create_token
from tests.guards.routes import Call


class File(NamedTuple):
    name: str
    content: bytes


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Visitor:
    def __init__(self, user=None):
        self.user, self.client = user, Client(headers={"host": "localhost"})
        if user:
            self.client.force_login(user)
            # Only the calls in Semantic Scholar's shape read this header.
            self.client.defaults["HTTP_X_API_KEY"] = create_token(user, "Key")[1]

    def send(self, call):
        address = f"{call.path}?{urlencode(call.query)}"
        body = ("", "") if call.method == "GET" else encoded(call)
        return self.client.generic(call.method, address, *body)

    @contextmanager
    def trying(self):
        """Leaves the database and the cookies as they were."""
        cookies = copy.deepcopy(self.client.cookies)
        try:
            with undone():
                yield
        finally:
            self.client.cookies = cookies

    def get(self, path, **query):
        return self._done(Call("GET", path, query)).json()

    def post(self, path, /, **body):
        """A form's success is a redirect: with 200 it has come back with a complaint."""
        call = Call("POST", path, body=body)
        response = self._done(call)
        assert call.is_api or response.status_code != 200, (path, response.content.decode())
        return response.json() if call.is_api else response

    def put(self, path, /, **body):
        return self._done(Call("PUT", path, body=body)).json()

    def _done(self, call):
        response = self.send(call)
        assert response.status_code < 400, (str(call), response.content.decode())
        return response


def encoded(call):
    """The body and its content type."""
    if any(isinstance(value, File) for value in call.body.values()):
        parts = {
            key: SimpleUploadedFile(*value) if isinstance(value, File) else value
            for key, value in call.body.items()
        }
        return encode_multipart(BOUNDARY, parts), MULTIPART_CONTENT
    if call.is_api:
        return json.dumps(call.body), "application/json"
    return urlencode(call.body, doseq=True), "application/x-www-form-urlencoded"
