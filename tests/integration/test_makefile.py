"""The Makefile's choice of interpreter, as `make --dry-run` shows it."""

import shutil
import subprocess
import sys

import pytest

from support.book_project import REPOSITORY

pytestmark = pytest.mark.skipif(
    sys.platform == "win32", reason="Windows runs the commands directly"
)


def run_make(directory, version):
    for name in ("Makefile", "requirements.txt"):
        shutil.copy(REPOSITORY / name, directory)
    (directory / ".python-version").write_text(version)
    command = ["make", "--dry-run", "--no-print-directory", "html", f"PYTHON={sys.executable}"]
    return subprocess.run(command, cwd=directory, capture_output=True, text=True)


def test_unsupported_python_gets_one_line(tmp_path):
    (line,) = run_make(tmp_path, "3.99").stderr.splitlines()
    assert "Python 3.99 is required" in line


def test_environment_of_another_interpreter_is_recreated(tmp_path):
    (tmp_path / ".venv").mkdir()
    (tmp_path / ".venv/installed-0").touch()
    assert "venv --clear .venv" in run_make(tmp_path, "{}.{}".format(*sys.version_info)).stdout
