"""A result is reused exactly as long as nothing behind it has changed."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from support.book_project import BookProject, format_cell

USES_ONE = format_cell("from toy.one import value") + "1{=value}"


@pytest.fixture
def book(tmp_path):
    reads = "float(open('../data/n.txt').read()) + float(open('beside.txt').read())"
    book = BookProject(
        tmp_path / "책 한 권",
        a=USES_ONE,
        b=format_cell(f"from toy.two import value\ntotal = {reads}") + "2{=value} 7{=total}",
    )
    book.write_file("src/toy/__init__.py", "")
    book.write_file("src/toy/one.py", "from toy.base import value\n")
    book.write_file("src/toy/base.py", "value = 1\n")
    book.write_file("src/toy/two.py", "value = 2\n")
    book.write_file("data/n.txt", "3")
    book.write_file("book/beside.txt", "4")
    assert "2 pages run" in book.build_successfully()
    return book


def test_prose_runs_nothing_and_a_cell_or_module_only_its_pages(book):
    book.write_page("a", USES_ONE + " 덧붙인 말")
    assert "0 pages run, 2 reused, 3 numbers" in book.build_successfully()
    assert "덧붙인 말" in book.read_html("a")
    book.write_page("a", USES_ONE + "\n\n" + format_cell("print('새', '셀')"))
    assert "1 page run, 1 reused" in book.build_successfully()
    assert "새 셀" in book.read_html("a")
    book.write_file("src/toy/base.py", "value = 1  # the same\n")
    assert "1 page run, 1 reused" in book.build_successfully()


def test_edit_that_keeps_size_and_time_is_seen(book):
    subprocess.run([sys.executable, "-m", "compileall", "-q", book.root / "src"], check=True)
    for name, old, new in [
        ("src/toy/base.py", "value = 1\n", "value = 5\n"),
        ("data/n.txt", "3", "5"),
        ("book/beside.txt", "4", "5"),
    ]:
        before = (book.root / name).stat()
        book.write_file(name, new)
        os.utime(book.root / name, ns=(before.st_atime_ns, before.st_mtime_ns))
        assert "expected" in book.build_expecting_failure()
        book.write_file(name, old)
    book.build_successfully()


def test_newly_installed_version_runs_everything(book, tmp_path):
    (tmp_path / "site" / "numpy-99.0.dist-info").mkdir(parents=True)
    book.in_process = False
    assert "2 pages run" in book.build_successfully(PYTHONPATH=str(tmp_path / "site"))


def test_copy_of_the_book_checks_its_own_sources(book, tmp_path):
    book.root = shutil.copytree(book.root, tmp_path / "copy")
    book.write_file("src/toy/base.py", "value = 5\n")
    assert "expected 1, actual 5" in book.build_expecting_failure()


def test_corrupt_cache_entry_is_reexecuted(book):
    state = book.root / "_build" / ".bookbuild"
    for file in state.glob("results/*"):
        file.write_bytes(file.read_bytes().replace(b'"value": 1', b'"value": 9'))
    book.write_page("a", USES_ONE.replace("1{", "9{"))
    assert "expected 9, actual 1" in book.build_expecting_failure()
    book.write_page("a", USES_ONE)
    for file in [*state.glob("results/*"), *state.rglob("*.doctree"), *state.rglob("b.html")]:
        file.write_bytes(file.read_bytes()[:50])
    assert "2 pages run" in book.build_successfully()
    assert "</html>" in book.read_html("b")


READ_FILE = "int(Path('../inputs/n.txt').read_text())"
INDIRECT_READS = {
    "listing": "value = len(os.listdir('../inputs'))",
    "glob": "value = len(list(Path('..').glob('inputs/*.txt')))",
    "existence": "value = 1 + Path('../inputs/new.txt').exists()",
    "size": "value = os.path.getsize('../size.txt')",
    "outside": "value = int(Path('../../outside.txt').read_text())",
    "sqlite": "import sqlite3\ndb = sqlite3.connect('../n.db')\n"
    "(value,) = db.execute('pragma user_version').fetchone()",
    "subprocess": "import subprocess, sys\nvalue = int(subprocess.check_output("
    f"[sys.executable, '-c', {f'from pathlib import Path; print({READ_FILE})'!r}]))",
    "worker": "import concurrent.futures as futures, multiprocessing\n"
    "with futures.ProcessPoolExecutor(1, multiprocessing.get_context('spawn')) as pool:\n"
    "    value = int(pool.submit(Path('../inputs/n.txt').read_text).result())",
}


def test_indirectly_read_input_invalidates_its_page(tmp_path):
    def write_inputs(value):
        book.write_file("inputs/n.txt", str(value))
        book.write_file("size.txt", "x" * value)
        book.write_file("../outside.txt", str(value))
        with closing(sqlite3.connect(book.root / "n.db")) as database:
            database.execute(f"pragma user_version = {value}")

    prefix = "import os\nfrom pathlib import Path\n"
    pages = {
        name: format_cell(prefix + code) + "1{=value}" for name, code in INDIRECT_READS.items()
    }
    book = BookProject(tmp_path / "book", **pages)
    write_inputs(1)
    book.build_successfully()
    assert "3 pages run, 5 reused" in book.build_successfully()  # those that cannot be tracked
    write_inputs(2)
    book.write_file("inputs/new.txt", "")
    output = book.build_expecting_failure()
    assert [name for name in INDIRECT_READS if f"book/{name}.md" not in output] == []


def test_input_saved_while_its_page_runs_invalidates_the_page(tmp_path):
    code = f"from pathlib import Path\nvalue = {READ_FILE}\nPath('../inputs/n.txt').write_text('2')"
    book = BookProject(tmp_path, a=format_cell(code) + "1{=value}")
    book.write_file("inputs/n.txt", "1")
    book.build_successfully()
    assert "expected 1, actual 2" in book.build_expecting_failure()


@pytest.mark.parametrize("path", ["matplotlibrc", "book/matplotlibrc"])
def test_new_matplotlibrc_invalidates_the_pages(book, path):
    book.write_file(path, "lines.linewidth: 5")
    assert "2 pages run" in book.build_successfully()
