"""Serve the marking page on loopback, to whoever has its token."""

import json
import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

from nearmark.errors import NearmarkError
from nearmark.grading.gradebook import Gradebook
from nearmark.marking.desk import ConflictError, Desk
from nearmark.pages import template
from nearmark.paths import StrPath
from nearmark.reports.publish import publish

HOST = "127.0.0.1"
MAX_REQUEST_BYTES = 5_000_000
PUBLISH_EVERY = 2  # seconds
ACTIONS = ("overview", "answers", "mark", "scores", "override")  # the methods of Desk
HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


@contextmanager
def marking_page(folder: StrPath, port: int = 0) -> Iterator[str]:
    """Serve the page while the block runs. Gives its address, which holds the token."""
    with Gradebook.open(Path(folder)) as book, _Server(port, Desk(book)) as server:
        book.db.execute("PRAGMA synchronous = FULL")  # A person's work cannot be run again.
        stopped, unpublished = threading.Event(), set[str]()

        def publish_changes() -> None:
            with server.lock:
                unpublished.update(server.desk.changed)
                server.desk.changed.clear()
            if unpublished:
                with Gradebook.open(book.folder) as reader:
                    publish(reader, reader.autograder(), unpublished)
                unpublished.clear()

        def keep_publishing() -> None:
            while not stopped.wait(PUBLISH_EVERY):
                with suppress(NearmarkError, OSError):  # Tried again, and reported at the end.
                    publish_changes()

        threads = [threading.Thread(target=job) for job in (server.serve_forever, keep_publishing)]
        for thread in threads:
            thread.start()
        try:
            yield f"http://{HOST}:{server.server_port}/?token={server.token}"
        finally:
            stopped.set()
            server.shutdown()
            for thread in threads:
                thread.join()
            publish_changes()


class _Server(ThreadingHTTPServer):
    def __init__(self, port: int, desk: Desk) -> None:
        super().__init__((HOST, port), _Handler)
        self.desk, self.lock, self.token = desk, threading.Lock(), secrets.token_urlsafe()


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    timeout = 30

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        if self._admits(parse_qs(url.query).get("token", [""])[0]):
            self._send(HTTPStatus.OK, template("marking", "page.html").render(), "text/html")

    def do_POST(self) -> None:
        if not self._admits(self.headers.get("X-Nearmark-Token", "")):
            return
        action, length = self.path.strip("/"), self.headers.get("Content-Length", "")
        if action not in ACTIONS or not length.isdecimal() or int(length) > MAX_REQUEST_BYTES:
            self._refuse(HTTPStatus.BAD_REQUEST, "There is no such request, or it is too large.")
            return
        try:
            arguments = json.loads(self.rfile.read(int(length)))
            with self.server.lock:
                self.server.desk.refresh()
                answer = json.dumps(getattr(self.server.desk, action)(**arguments))
        except ConflictError as error:
            self._refuse(HTTPStatus.CONFLICT, str(error))
        except (NearmarkError, sqlite3.Error) as error:
            self._refuse(HTTPStatus.UNPROCESSABLE_ENTITY, str(error))
        except (KeyError, TypeError, ValueError, AttributeError, RecursionError):
            self._refuse(
                HTTPStatus.BAD_REQUEST, "That does not fit the gradebook. Reload the page."
            )
        else:
            self._send(HTTPStatus.OK, answer, "application/json")

    def log_message(self, *_: Any) -> None:
        """The log would show the token."""

    def _admits(self, token: str) -> bool:
        """Checking the host stops another site from pointing its own name at this machine."""
        host = self.headers.get("Host", "")
        ours = host.partition(":")[0] in (HOST, "localhost")
        same_origin = self.headers.get("Origin", f"http://{host}") == f"http://{host}"
        if (
            ours
            and same_origin
            and secrets.compare_digest(token.encode(), self.server.token.encode())
        ):
            return True
        self._refuse(HTTPStatus.FORBIDDEN, "Open the address that `nearmark mark` printed.")
        return False

    def _refuse(self, status: HTTPStatus, why: str) -> None:
        self._send(status, why, "text/plain")

    def _send(self, status: HTTPStatus, text: str, kind: str) -> None:
        body = text.encode("utf-8", "replace")
        self.send_response(status)
        own = {"Content-Type": f"{kind}; charset=utf-8", "Content-Length": str(len(body))}
        for name, value in (HEADERS | own).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
