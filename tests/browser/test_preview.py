"""The preview server, as an author uses it: save, and watch the browser."""

import re
import subprocess
import sys
import threading
from queue import Queue

import pytest
from playwright.sync_api import expect

from support.book_project import BookProject, format_cell

SERVE = [sys.executable, "-m", "bookbuild.preview", "--port"]
VALUE = format_cell("value = 1")


class Server:
    def __init__(self, book):
        self.process = subprocess.Popen(
            [*SERVE, "0"],
            cwd=book.root,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        self.lines = Queue()
        threading.Thread(target=lambda: [*map(self.lines.put, self.process.stdout)]).start()

    def wait_for(self, pattern):
        while not (found := re.search(pattern, self.lines.get(timeout=60))):
            pass
        return found


@pytest.fixture
def book(tmp_path):
    return BookProject(tmp_path, a=VALUE + "처음 값은 1{=value}이다.")


@pytest.fixture
def server(book):
    server = Server(book)
    try:
        server.url, server.port = server.wait_for(r"http://127\.0\.0\.1:(\d+)/").group(0, 1)
        yield server
    finally:
        server.process.kill()
        server.process.wait()


def test_browser_follows_good_saves_and_keeps_the_page_through_a_bad_one(book, server, browser):
    with browser.new_page() as tab:
        tab.goto(f"{server.url}book/a.html")
        book.write_page("a", VALUE + "틀린 값은 2{=value}이다.")
        server.wait_for("book/a.md:8: value: expected 2, actual 1")
        expect(tab.get_by_role("alert")).to_contain_text("book/a.md:8: value: expected 2, actual 1")
        tab.reload()
        expect(tab.locator("body")).to_contain_text("처음 값은 1이다")
        book.write_page("a", VALUE + "고친 값은 1{=value}이다.")
        expect(tab.locator("body")).to_contain_text("고친 값은 1이다", timeout=60_000)
        expect(tab.get_by_role("alert")).to_have_count(0)


def test_file_that_the_editor_replaces_is_still_watched(book, server):
    contents = (book.root / "_toc.yml").read_text(encoding="utf-8")
    for name in ("first", "second", "third"):
        book.write_file("saving", contents.replace("book/a", f"book/{name}"))
        (book.root / "saving").replace(book.root / "_toc.yml")
        server.wait_for(f"book/{name}")


def test_port_in_use_is_named(book, server):
    second = subprocess.run(
        [*SERVE, server.port], cwd=book.root, capture_output=True, text=True, timeout=60
    )
    assert second.returncode == 1 and f"Cannot serve on port {server.port}" in second.stderr
