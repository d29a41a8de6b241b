"""Kernels are separate, run side by side, and never outlive the build."""

import os
import signal
import sys
import time

import psutil
import pytest
import yaml

from support.book_project import BookProject, format_cell


@pytest.fixture(autouse=True)
def restore_interrupt_handler():
    """A shell's background job ignores SIGINT, and would pass that on to the build."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def has_exited(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_page_sees_nothing_of_another(tmp_path):
    code = format_cell(
        "import numpy as np\nseen = int(hasattr(np, 'mine'))\nnp.mine = get_ipython()"
    )
    book = BookProject(tmp_path, **dict.fromkeys("abcd", code + "0{=seen}"))
    assert "4 pages run" in book.build_successfully()


@pytest.mark.skipif(os.process_cpu_count() < 2, reason="needs two cores")
def test_pages_run_side_by_side_without_fork(tmp_path):
    meet = (
        "import os, time\nopen('{}', 'w').close()\nwhile not os.path.exists('{}'): time.sleep(0.05)"
    )
    book = BookProject(
        tmp_path, a=format_cell(meet.format("a", "b")), b=format_cell(meet.format("b", "a"))
    )
    assert "2 pages run" in book.build_successfully(BOOK_START_METHOD="spawn")


def test_hung_or_dead_kernel_names_its_page(tmp_path):
    book = BookProject(
        tmp_path,
        5,
        hung=format_cell("while True: pass"),
        dead=format_cell("import os; os._exit(1)"),
    )
    output = book.build_expecting_failure()
    assert "book/hung.md:5: the cell timed out after 5 s" in output
    assert "book/dead.md:5: the kernel died" in output


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_interrupted_build_leaves_no_process_and_no_pass(tmp_path, name):
    stall = (
        "import os, subprocess, time\n"
        "if not os.path.exists('started'):\n"
        "    subprocess.Popen(['sleep', '100']); open('started', 'w').close(); time.sleep(100)\n"
        "value = 1"
    )
    book = BookProject(tmp_path, a=format_cell(stall) + "2{=value}")
    build = book.start_build()
    wait_until((tmp_path / "book" / "started").exists)
    descendants = psutil.Process(build.pid).children(recursive=True)
    assert "sleep" in [process.name() for process in descendants]
    build.send_signal(getattr(signal, name))
    build.communicate(timeout=60)
    assert build.returncode != 0 and not book.html.exists()
    wait_until(lambda: all(map(has_exited, descendants)))
    assert "expected 2, actual 1" in book.build_expecting_failure()


def test_interrupt_that_lands_in_a_finalizer_still_stops_the_build(tmp_path):
    book = BookProject(tmp_path, a=format_cell("import time; time.sleep(5)"))
    extension = (
        "class Garbage:\n    def __del__(self): raise KeyboardInterrupt\n"
        "def setup(app): app.connect('builder-inited', lambda app: Garbage() and None)\n"
    )
    book.write_file("src/interrupter.py", extension)
    config = yaml.safe_load((tmp_path / "_config.yml").read_text(encoding="utf-8"))
    config["sphinx"]["local_extensions"]["interrupter"] = "src"
    config["sphinx"]["config"]["extensions"].append("interrupter")
    book.write_file("_config.yml", yaml.safe_dump(config))
    build = book.start_build()
    assert "Interrupted" in build.communicate(timeout=60)[0]
    assert build.returncode != 0 and not book.html.exists()


def test_two_builds_at_once_take_turns(tmp_path):
    book = BookProject(
        tmp_path, a=format_cell("import time; time.sleep(1); value = 1") + "값은 1{=value}"
    )
    builds = [book.start_build(), book.start_build()]
    outputs = "".join(build.communicate(timeout=300)[0] for build in builds)
    assert [build.returncode for build in builds] == [0, 0], outputs
    assert "1 page run" in outputs and "0 pages run" in outputs
    assert "값은 1" in book.read_html("a")
