"""Serves the published site with a script that follows the builds."""

import json
import threading
import uuid
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from bookbuild.core.diagnostics import strip_ansi

_EVENTS_PATH = "/.preview/events"
_CLIENT_SCRIPT = Path(__file__).with_name("client.js")


class PreviewServer(ThreadingHTTPServer):
    def __init__(self, site_directory: Path, port: int) -> None:
        super().__init__(("127.0.0.1", port), partial(_Handler, directory=str(site_directory)))
        self.build_finished = threading.Condition()
        self.state = {"revision": "", "report": ""}

    def announce_build(self, failure_report: str | None) -> None:
        """Reload the open pages, or show `failure_report` over them."""
        revision = uuid.uuid4().hex if failure_report is None else self.state["revision"]
        with self.build_finished:
            self.state = {"revision": revision, "report": strip_ansi(failure_report or "")}
            self.build_finished.notify_all()


class _Handler(SimpleHTTPRequestHandler):
    server: PreviewServer

    def do_GET(self) -> None:
        path = Path(self.translate_path(self.path))
        if self.path == _EVENTS_PATH:
            with suppress(ConnectionError):
                self._stream_states()
        elif path.suffix == ".html" or not Path(self.directory).is_dir():
            self._send_page(path)
        else:
            super().do_GET()

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass

    def _send_page(self, path: Path) -> None:
        attributes = f'data-revision="{self.server.state["revision"]}" data-events="{_EVENTS_PATH}"'
        script = f"<script {attributes}>{_CLIENT_SCRIPT.read_text('utf-8')}</script>"
        page = path.read_bytes() if path.is_file() else b"<!doctype html><body>Not built."
        self._start_response(200 if path.is_file() else 404, "text/html; charset=utf-8")
        self.wfile.write(page + script.encode())

    def _stream_states(self) -> None:
        self._start_response(200, "text/event-stream")
        while True:
            state = self.server.state
            self.wfile.write(f"retry: 500\ndata: {json.dumps(state)}\n\n".encode())
            with self.server.build_finished:
                if self.server.state is state:
                    self.server.build_finished.wait()

    def _start_response(self, status: int, content_type: str) -> None:
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.end_headers()
