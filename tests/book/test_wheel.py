"""mlsuhak and the notebooks as a reader gets them: on Colab's versions, without this checkout."""

import os
import re
import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest

from support.book_project import REPOSITORY

COLAB_PYTHON = "3.13"
COLAB_LIBRARIES = ["numpy==2.1.*", "pandas==2.2.*", "scikit-learn==1.6.*", "matplotlib==3.10.*"]
COLAB_LIBRARIES += ["scipy==1.16.*"]  # a later one rejects an option that scikit-learn 1.6 passes
UNPROCESSED_MARKUP = re.compile(r"\{=|\{given\}|```\{|^:::|\{\w+\}`|[\ue000-\ue00f]|\)=$", re.M)


@pytest.fixture(scope="module")
def source_directory(tmp_path_factory):
    ignored = shutil.ignore_patterns(".*", "_build", "build", "*.egg-info", "node_modules")
    return shutil.copytree(REPOSITORY, tmp_path_factory.mktemp("source") / "book", ignore=ignored)


@pytest.fixture(scope="module")
def wheel_path(book_html):
    [path] = book_html.glob("notebooks/*.whl")
    return path


def run_notebooks(requirement, notebooks, directory):
    """uv finds Python 3.13, or downloads it."""
    command = [sys.executable, "-m", "uv", "run", "--no-project", "--isolated"]
    command += [f"--with={name}" for name in (*COLAB_LIBRARIES, requirement)]
    command += [f"--python={COLAB_PYTHON}", "python", "-I", "-X", "utf8"]
    command += [REPOSITORY / "tests/support/notebook_runner.py", *notebooks]
    environment = os.environ | {"PYENV_VERSION": COLAB_PYTHON}  # pyenv hides unselected versions
    process = subprocess.run(command, cwd=directory, env=environment, capture_output=True)
    assert notebooks and process.returncode == 0, process.stderr.decode(errors="replace")


def test_wheel_holds_every_module_and_none_of_bookbuild(wheel_path):
    source = REPOSITORY / "src"
    expected = {path.relative_to(source).as_posix() for path in source.glob("mlsuhak/**/*.py")}
    assert {n for n in zipfile.ZipFile(wheel_path).namelist() if n.endswith(".py")} == expected


@pytest.mark.parametrize("edition", ["solved", "unsolved"])
def test_notebooks_run_from_the_wheel(book_html, wheel_path, tmp_path, edition):
    notebooks = sorted((book_html / "notebooks" / edition).rglob("*.ipynb"))
    for path in notebooks:
        cells = nbformat.read(path, 4).cells
        prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
        assert UNPROCESSED_MARKUP.findall(prose) == [], path
    run_notebooks(f"mlsuhak[notebooks] @ {wheel_path.as_uri()}", notebooks, tmp_path)


def test_lesson_runs_from_a_git_url(book_html, source_directory, tmp_path):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for arguments in (["init"], ["add", "."], ["commit", "--message=test"]):
        subprocess.run([*git, *arguments], cwd=source_directory, check=True, capture_output=True)
    notebooks = list(book_html.glob("notebooks/solved/09-*/finding-the-line*.ipynb"))
    run_notebooks(f"mlsuhak[notebooks] @ git+{source_directory.as_uri()}", notebooks, tmp_path)
