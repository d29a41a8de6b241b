"""A small book that is built by Jupyter Book's real `build` command."""

import io
import os
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import yaml

lazy from bookbuild.pipeline.process import run_build_command

REPOSITORY = Path(__file__).parents[2]
BUILD_COMMAND = [str(Path(sys.executable).with_name("jupyter-book")), "build", "."]
# A build under GitHub Actions must not write to the test job's own annotations and summary.
BASE_ENVIRONMENT = {"GITHUB_ACTIONS": "", "GITHUB_STEP_SUMMARY": "", "PYTHONIOENCODING": "utf-8"}


def format_cell(code, options=""):
    return f"```{{code-cell}} ipython3\n{options}\n{code}\n```\n\n"


class BookProject:
    """`BookProject(tmp_path, first="text")` has book/index.md and book/first.md, with titles.

    It builds in this process, unless `in_process` is set to False. A test needs that for a
    variable that Python or the kernels' fork server reads on start-up.
    """

    def __init__(self, root, timeout=60, settings=None, **pages):
        self.root, self.html, self.in_process = root, root / "_build" / "html", True
        config = yaml.safe_load((REPOSITORY / "_config.yml").read_text(encoding="utf-8"))
        config["sphinx"]["local_extensions"] = {"bookbuild": str(REPOSITORY / "src")}
        config["sphinx"]["config"]["bookbuild"] = settings or {}
        config["execute"]["timeout"] = timeout
        self.write_file("_config.yml", yaml.safe_dump(config))
        chapters = [{"file": f"book/{name}"} for name in pages]
        toc = {"format": "jb-book", "root": "book/index", "options": {"numbered": 3}}
        self.write_file("_toc.yml", yaml.safe_dump({**toc, "chapters": chapters}))
        self.write_file("book/index.md", "# 작은 책\n")
        for name, text in pages.items():
            self.write_page(name, text)

    def write_file(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text, encoding="utf-8")

    def write_page(self, name, text):
        """`text` starts on line 3."""
        self.write_file(f"book/{name}.md", f"# {name}\n\n{text}\n")

    def read_html(self, name):
        return (self.html / "book" / f"{name}.html").read_text(encoding="utf-8")

    def start_build(self, *flags, **environment):
        return subprocess.Popen(
            [*BUILD_COMMAND, *flags],
            cwd=self.root,
            env=os.environ | BASE_ENVIRONMENT | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def run_build(self, *flags, **environment):
        """Return the exit status and everything that was printed."""
        if not self.in_process:
            process = self.start_build(*flags, **environment)
            output = process.communicate(timeout=600)[0]
            return process.returncode, output

        output = io.StringIO()
        variables = patch.dict(os.environ, BASE_ENVIRONMENT | environment)
        with variables, chdir(self.root), redirect_stdout(output), redirect_stderr(output):
            status = run_build_command(*flags)
        return status, output.getvalue()

    def build_successfully(self, *flags, **environment):
        status, output = self.run_build(*flags, **environment)
        assert status == 0, output
        return output

    def build_expecting_failure(self, *flags, **environment):
        status, output = self.run_build(*flags, **environment)
        assert status == 1 and "Build failed" in output, output
        return output
