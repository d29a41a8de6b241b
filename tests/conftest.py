"""Fixtures of the tiers. Each imports what it needs, so that the unit tier starts quickly."""

import os
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import settings

from support.book_project import BUILD_COMMAND, REPOSITORY, BookProject
from support.linked_book import create_linked_book

os.environ["MPLBACKEND"] = "agg"
os.environ.setdefault("OMP_NUM_THREADS", "1")  # the other cores run other tests
settings.register_profile("quick", max_examples=50, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def book_html(tmp_path_factory, testrun_uid):
    """The real book's site, built once for all workers. BOOK_HTML names an existing one."""
    from filelock import FileLock

    if directory := os.environ.get("BOOK_HTML"):
        return Path(directory).resolve()
    marker = tmp_path_factory.getbasetemp().parent / f"book-{testrun_uid}"
    with FileLock(marker.with_suffix(".lock")):
        if not marker.exists():
            variables = os.environ | {"BOOK_CHAPTERS": "all"}  # _config.yml can select an edition
            build = subprocess.run(
                BUILD_COMMAND, cwd=REPOSITORY, env=variables, capture_output=True
            )
            assert build.returncode == 0, (build.stdout + build.stderr).decode(errors="replace")
            marker.touch()
    return REPOSITORY / "_build" / "html"


@pytest.fixture(scope="session")
def serve_site():
    """`serve_site(directory)` returns a URL that ends in a slash."""
    from bookbuild.export.chromium import serve_directory

    with ExitStack() as servers:
        yield lambda directory: servers.enter_context(serve_directory(directory))


@pytest.fixture(scope="session")
def book_url(book_html, serve_site):
    return serve_site(book_html)


@pytest.fixture(scope="session")
def sample_html(tmp_path_factory):
    """A short book with one of everything, whose tests do not depend on the chapters."""
    text = (REPOSITORY / "tests/support/sample.md").read_text(encoding="utf-8")
    book = BookProject(tmp_path_factory.mktemp("sample"), sample=text, last="끝.")
    book.build_successfully()
    return book.html


@pytest.fixture(scope="session")
def sample_url(sample_html, serve_site):
    return serve_site(sample_html) + "book/sample.html"


@pytest.fixture(scope="session")
def browser():
    from bookbuild.export.chromium import launch_chromium

    with launch_chromium() as chromium:
        yield chromium


@pytest.fixture
def open_page(browser):
    """`open_page(url, width=360, **context_options)` opens a page with an empty cache.

    The test fails if the page logs an error, or a request fails or goes to another host.
    `page.responses` lists what the page has received.
    """
    errors = []

    def reject_request(route):
        errors.append(f"external request: {route.request.url}")
        route.abort()

    def record_message(message):
        if message.type == "error":
            errors.append(f"{message.text} at {message.location['url']}")

    def create_page(url, width=360, **options):
        viewport = {"width": width, "height": 740}
        page = pages.enter_context(browser.new_page(viewport=viewport, **options))
        page.responses = []
        origin = "/".join(url.split("/")[:3]) + "/"
        page.route(lambda requested: not requested.startswith(origin), reject_request)
        page.on("response", lambda response: page.responses.append(response))
        page.on("console", record_message)  # a failed request is logged here too
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.goto(url)
        return page

    with ExitStack() as pages:
        yield create_page
    assert errors == []


@pytest.fixture(scope="session")
def python_book(tmp_path_factory):
    """A built book with editable cells and a coding exercise."""
    text = (REPOSITORY / "tests/support/python.md").read_text(encoding="utf-8")
    book = BookProject(tmp_path_factory.mktemp("python"), python=text, prose="끝.")
    book.build_successfully()
    return book


@pytest.fixture(scope="session")
def linked_book(tmp_path_factory):
    return create_linked_book(tmp_path_factory.mktemp("linked"))


@pytest.fixture(scope="session")
def lesson_url(linked_book, serve_site):
    return serve_site(linked_book.html) + "book/lesson.html"
