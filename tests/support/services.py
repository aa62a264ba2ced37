"""A server on loopback that plays a tracker, and can be told to fail as the real ones do."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlsplit

TOKEN = "secret-0123456789abcdef"


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: dict
    body: Any


@dataclass
class Reply:
    status: int = 200
    body: Any = None
    """JSON, or bytes to send as they are."""
    headers: dict = field(default_factory=dict)


class Service:
    """A subclass gives `answer`. `next_time` overrides it for one request."""

    def __init__(self):
        self.requests = []
        self._faults = []
        self._closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.service = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def answer(self, request):
        return Reply(404, {"message": "Not Found"})

    def next_time(self, fault, when=lambda _: True, times=1):
        """`fault` is a reply, or a function from the request to one."""
        self._faults += [(when, fault)] * times

    def hang_after(self, request):
        """Carries the request out, and never says so."""
        self.answer(request)
        self._closing.wait(30)

    def reply_to(self, request):
        self.requests.append(request)
        for place, (when, fault) in enumerate(self._faults):
            if when(request):
                del self._faults[place]
                return fault(request) if callable(fault) else fault
        return self.answer(request)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        sent = self.rfile.read(int(self.headers.get("content-length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        query = dict(parse_qsl(url.query))
        request = Request(self.command, url.path, query, headers, json.loads(sent or "null"))
        if reply := self.server.service.reply_to(request):
            data = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
            self.send_response(reply.status)
            for name, value in ({"Content-Length": len(data)} | reply.headers).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(data)

    do_POST = do_PUT = do_PATCH = do_GET

    def log_message(self, *_):
        pass
