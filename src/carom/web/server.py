"""The HTTP server. It serves one person on this machine, and nobody else.

`POST /api/NAME` takes a JSON object. The answer is JSON Lines: any number of `progress` lines,
then the result or an `error`. A page stops a search by hanging up.
"""

import json
import select
import socket
import sys
import threading
import time
from contextlib import nullcontext, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from socketserver import TCPServer
from typing import Any

from cachetools import LRUCache

from carom import Puzzle
from carom.formats.json.record import to_record
from carom.search.budget import LimitReached
from carom.web import routes
from carom.web.answer import answer

HOST = "127.0.0.1"
MAX_REQUEST_BYTES = 2 * 2**20
MAX_SEARCHES = 4
TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
SANDBOX = "/sandbox.html"  # It is framed by the app, and has a policy of its own.
REPLY = "/api/reply/"
MAX_REPLIES = 16


class Server(ThreadingHTTPServer):
    allow_reuse_address = sys.platform != "win32"  # there it would share a port that is in use
    request_queue_size = 64

    def __init__(self, port: int, first: Puzzle | None = None) -> None:
        super().__init__((HOST, port), Handler)
        self.hosts = {f"{name}:{self.server_port}" for name in (HOST, "localhost")}
        self.hosts |= {HOST, "localhost"} if self.server_port == 80 else set()
        # The page's replies to the judge's questions, by their tokens, until they are picked up.
        self.replies = LRUCache[str, bytes](MAX_REPLIES)
        self.has_reply = threading.Condition()
        self.searches = threading.Semaphore(MAX_SEARCHES)
        self.quick = routes.QUICK | {
            "first": lambda _: {"puzzles": [to_record(first)] if first else []}
        }
        # A path is only ever looked up here, so nothing else on the disk can be served.
        static = files(__package__).joinpath("static").iterdir()
        self.static = {
            f"/{file.name}": file for file in static if file.name.split(".")[-1] in TYPES
        }
        self.static["/"] = self.static["/index.html"]

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # HTTPServer's own would look the machine's name up
        self.server_port = self.server_address[1]

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.server_port}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError | TimeoutError):
            super().handle_error(request, client_address)


class HangUp:
    """Set once the other end has closed the connection."""

    def __init__(self, connection: socket.socket) -> None:
        self.connection, self.next_look = connection, 0.0

    def is_set(self) -> bool:
        if time.monotonic() < self.next_look:
            return False
        with suppress(OSError):
            readable = select.select([self.connection], [], [], 0)[0]
            if not readable or self.connection.recv(1, socket.MSG_PEEK):
                self.next_look = time.monotonic() + 0.02
                return False
        return True


class Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 10
    disable_nagle_algorithm = True
    has_begun = False

    def do_GET(self) -> None:
        if self.is_refused():
            return
        file = self.server.static.get(self.path.partition("?")[0])
        if not file:
            self.refuse(HTTPStatus.NOT_FOUND, "there is no such page")
            return
        self.begin(HTTPStatus.OK, TYPES[file.name.split(".")[-1]])
        self.wfile.write(file.read_bytes())

    def do_POST(self) -> None:
        if self.is_refused():
            return
        name, length = self.path.removeprefix("/api/"), self.headers.get("Content-Length", "")
        is_known = name in self.server.quick or name in routes.SEARCHES
        if name == self.path or not (is_known or self.path.startswith(REPLY)):
            self.refuse(HTTPStatus.NOT_FOUND, "there is no such route")
        elif self.headers.get_content_type() != "application/json":  # which no form can send
            self.refuse(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "send application/json")
        elif not length.isdecimal():
            self.refuse(HTTPStatus.LENGTH_REQUIRED, "send a Content-Length")
        elif len(length) > 9 or int(length) > MAX_REQUEST_BYTES:
            self.refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "this is past the app's limit of 2 MB")
        elif self.path.startswith(REPLY):
            self.take_reply(self.path.removeprefix(REPLY), self.rfile.read(int(length)))
        else:
            self.answer(name, self.rfile.read(int(length)))

    def is_refused(self) -> bool:
        """Another site's page, or its name pointed at this machine, gets nothing."""
        hosts, origin = self.headers.get_all("Host", []), self.headers.get("Origin")
        is_own = len(hosts) == 1 and hosts[0].lower() in self.server.hosts
        if is_own and origin in (None, f"http://{hosts[0].lower()}"):
            return False
        self.refuse(HTTPStatus.FORBIDDEN, f"open the app at {self.server.url}")
        return True

    def answer(self, name: str, data: bytes) -> None:
        route = self.server.quick.get(name) or routes.SEARCHES[name]
        with nullcontext() if name in self.server.quick else self.server.searches:
            answer(route, data, HangUp(self.connection), self.send_line, self.wait_for_reply)

    def take_reply(self, token: str, data: bytes) -> None:
        with self.server.has_reply:
            self.server.replies[token] = data
            self.server.has_reply.notify_all()
        self.send_line("{}", HTTPStatus.OK)

    def wait_for_reply(self, token: str) -> bytes:
        replies, hung_up = self.server.replies, HangUp(self.connection)
        with self.server.has_reply:
            while not self.server.has_reply.wait_for(lambda: token in replies, timeout=0.2):
                if hung_up.is_set():
                    raise LimitReached("interrupt")
            return replies.pop(token)

    def refuse(self, status: HTTPStatus, message: str) -> None:
        self.send_line(json.dumps({"error": message}), status)

    def send_line(self, line: str, status: HTTPStatus) -> None:
        if not self.has_begun:
            self.begin(status, "application/json")
        self.wfile.write(f"{line}\n".encode())

    def begin(self, status: HTTPStatus, kind: str) -> None:
        self.has_begun = True
        self.send_response(status)
        headers = {"Content-Type": f"{kind}; charset=utf-8", **HEADERS}
        if self.path == SANDBOX:
            headers["Content-Security-Policy"] = "frame-ancestors 'self'"
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal shows the address, and nothing else."""
