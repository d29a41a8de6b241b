"""Chromium, and a local server for the pages that it loads."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Browser, BrowserType, sync_playwright

from bookbuild.core.diagnostics import MissingToolError

_EXECUTABLE_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
_SUB_PATH = "/sub/path/"


def find_chromium(browser_type: BrowserType) -> str:
    """Chromium from PATH, or else the one that Playwright installed."""
    names = (*_EXECUTABLE_NAMES, browser_type.executable_path)
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    raise MissingToolError(
        "Chromium is not on PATH: run `make browser`, or `playwright install chromium`."
    )


@contextmanager
def launch_chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        path = find_chromium(playwright.chromium)
        with playwright.chromium.launch(executable_path=path, args=["--disable-gpu"]) as browser:
            yield browser


@contextmanager
def serve_directory(directory: Path) -> Iterator[str]:
    """Serve `directory` on this machine, under a sub-path as GitHub Pages does. Yields its URL."""

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self) -> None:
            if not self.path.startswith(_SUB_PATH):
                return self.send_error(404)
            self.path = "/" + self.path.removeprefix(_SUB_PATH)
            self.directory = str(directory)
            return super().do_GET()

        def log_message(self, format: str, *args: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{_SUB_PATH}"
        finally:
            server.shutdown()


def check_chromium() -> None:
    """Raise `MissingToolError` unless Chromium is installed. `make browser` calls this."""
    with sync_playwright() as playwright:
        find_chromium(playwright.chromium)
