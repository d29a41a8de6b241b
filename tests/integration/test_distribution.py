"""bookbuild's wheel builds an English book outside this checkout."""

import re
import shutil
import subprocess
import sys
import zipfile

import pytest

from support.book_project import REPOSITORY, BookProject


@pytest.fixture(scope="module")
def wheel_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("wheel")
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", directory]
    subprocess.run(command, cwd=REPOSITORY / "src", check=True)
    zipfile.ZipFile(next(directory.glob("*.whl"))).extractall(directory)
    return directory


@pytest.fixture
def book(tmp_path):
    book = BookProject(tmp_path)
    book.in_process = False
    shutil.rmtree(tmp_path)
    shutil.copytree(REPOSITORY / "docs/example", tmp_path, ignore=shutil.ignore_patterns("_build"))
    return book


def test_english_book_builds_until_a_number_is_wrong(book, wheel_directory):
    path = book.root / "chapters/free-fall.md"
    probe = "import bookbuild\nassert bookbuild.__file__.startswith(%a)" % str(wheel_directory)  # noqa: UP031
    text = path.read_text(encoding="utf-8")
    path.write_text(
        f"{text}\n```{{code-cell}} ipython3\n:tags: [remove-cell]\n{probe}\n```\n", "utf-8"
    )
    book.build_successfully(PYTHONPATH=str(wheel_directory))
    html = (book.html / "chapters/free-fall.html").read_text(encoding="utf-8")
    assert all(label in html for label in ("Check question", "Exercise 1.1", "Show the solution"))
    interface = [*book.html.rglob("*.html"), *book.html.rglob("*.ipynb")]
    assert [p.name for p in interface if re.search("[가-힣]|mlsuhak", p.read_text("utf-8"))] == []
    assert (wheel_directory / "bookbuild.start").is_file()

    path.write_text(text.replace("2.02{", "2.20{"), encoding="utf-8")
    output = book.build_expecting_failure(PYTHONPATH=str(wheel_directory))
    assert "chapters/free-fall.md:9: time: expected 2.20, actual 2.02" in output


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("_config.yml", "title: a\n\tauthor: b", "_config.yml:2: invalid YAML"),
        ("_config.yml", "- title", "_config.yml:1: must be a YAML mapping"),
        ("_config.yml", "sphinx: none", "_config.yml:1: `sphinx` must be a mapping"),
        ("_toc.yml", "root: [a", "_toc.yml:1: invalid YAML"),
        ("_toc.yml", "format: jb-book\nchapters: []", "_toc.yml:1: 'root' key not found"),
    ],
)
def test_malformed_settings_file_is_reported_in_one_line(book, name, text, message):
    book.write_file(name, text)
    output = book.build_expecting_failure()
    assert message in output and "Traceback" not in output
