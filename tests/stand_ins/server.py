"""One loopback server for all stand-ins: /NAME/... goes to the stand-in of that name."""

import json
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit


@dataclass
class Request:
    url: str
    path: str
    params: dict
    headers: dict
    began: float = field(default_factory=time.time)
    ended: float = 0


@dataclass
class Reply:
    body: str | dict = ""
    status: int = 200
    headers: dict = field(default_factory=dict)

    @property
    def text(self):
        return self.body if isinstance(self.body, str) else json.dumps(self.body)


class StandIn:
    def __init__(self):
        self.requests = []
        self.script = []

    def then(self, *steps):
        """Scripts the next replies: a Reply, a function of the proper one, or None for that."""
        self.script.extend(steps)

    def answer(self, request):
        return Reply("<html>Not found</html>", 404)

    def respond(self, request):
        self.requests.append(request)
        step = self.script.pop(0) if self.script else None
        reply = step if isinstance(step, Reply) else self.answer(request)
        reply = step(reply) if callable(step) else reply
        request.ended = time.time()
        return reply


def cut_off(reply):
    """Half of the reply, with nothing in the headers to show it."""
    return replace(reply, body=reply.text[: len(reply.text) // 2])


def hung_up(reply):
    """The connection ends before the promised length."""
    return replace(cut_off(reply), headers={"Content-Length": str(len(reply.text.encode()))})


def serve(stand_ins, port=0):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            address = urlsplit(self.path)
            name, _, path = address.path[1:].partition("/")
            params = dict(parse_qsl(address.query, keep_blank_values=True))
            request = Request(self.path, unquote(path), params, dict(self.headers))
            reply = stand_ins[name].respond(request)
            body = reply.text.encode()
            with suppress(ConnectionError):  # the client may have stopped waiting
                self.send_response(reply.status)
                for header, value in {"Content-Length": len(body), **reply.headers}.items():
                    self.send_header(header, str(value))
                self.end_headers()
                self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    return ThreadingHTTPServer(("127.0.0.1", port), Handler)
