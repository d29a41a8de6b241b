"""Installs the site's third-party code into a per-user cache and bundles html/scripts."""

import json
import re
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from sphinx.application import Sphinx

from bookbuild.content.messages import _
from bookbuild.core.diagnostics import MissingToolError
from bookbuild.core.hashing import hash_directory, hash_file, hash_values, iter_files
from bookbuild.core.tools import build_cached_directory, run_tool

MANIFEST_DIRECTORY = Path(__file__).with_name("npm")
SCRIPT_DIRECTORY = Path(__file__).with_name("scripts")
ENTRY_SUFFIX = ".entry.js"
# The ABI of the Pyodide release in npm/package.json.
_WHEEL_TAGS = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")
_MESSAGE = re.compile(r'(?<![\w$.])_\(\s*("(?:[^"\\\n]|\\.)*")')


def install_node_modules() -> Path:
    """Return a node_modules directory that matches npm/package-lock.json."""

    def install(directory: Path) -> None:
        shutil.copytree(MANIFEST_DIRECTORY, directory, dirs_exist_ok=True)
        command = [_find_node_program("npm"), "ci", "--ignore-scripts", "--no-audit", "--no-fund"]
        run_tool("npm ci", command, directory)

    key = hash_values(sys.platform, hash_file(MANIFEST_DIRECTORY / "package-lock.json"))
    return build_cached_directory("npm", key, install) / "node_modules"


def download_wheels() -> list[Path]:
    """Return the WebAssembly wheels that npm/wheels.txt pins."""
    requirements = MANIFEST_DIRECTORY / "wheels.txt"

    def download(directory: Path) -> None:
        options = ["--quiet", "--no-deps", "--only-binary=:all:", "--require-hashes", *_WHEEL_TAGS]
        command = [sys.executable, "-m", "pip", "download", *options, "-r", str(requirements)]
        run_tool("pip download", command, directory)

    return sorted(build_cached_directory("wheels", hash_file(requirements), download).glob("*.whl"))


def translate_script(source: str, translate: Callable[[str], str]) -> str:
    """Replace the first argument of each `_("…")` call by its translation."""
    return _MESSAGE.sub(lambda call: f"_({json.dumps(translate(json.loads(call[1])))}", source)


def bundle_scripts(translate: Callable[[str], str]) -> Path:
    """Return a static directory with the classic script bundles/NAME.js for each NAME.entry.js."""
    sources = {
        path.relative_to(SCRIPT_DIRECTORY).as_posix(): translate_script(
            path.read_text(encoding="utf-8"), translate
        )
        for path in iter_files(SCRIPT_DIRECTORY)
    }

    def bundle(directory: Path) -> None:
        node_modules, source_directory = install_node_modules(), directory / "scripts"
        for name, source in sources.items():
            (source_directory / name).parent.mkdir(parents=True, exist_ok=True)
            (source_directory / name).write_text(source, encoding="utf-8")
        entry_points = [
            f"{name.removesuffix(ENTRY_SUFFIX)}={source_directory / name}"
            for name in sources
            if name.endswith(ENTRY_SUFFIX)
        ]
        command = [_find_node_program("node"), str(node_modules / "esbuild/bin/esbuild")]
        command += ["--bundle", "--minify", "--format=iife", "--charset=utf8", "--target=es2022"]
        command += [f"--outdir={directory / 'bundles'}", *entry_points]
        run_tool("esbuild", command, directory, NODE_PATH=str(node_modules))
        shutil.rmtree(source_directory)

    key = hash_values(sources, hash_directory(MANIFEST_DIRECTORY), hash_file(Path(__file__)))
    return build_cached_directory("bundles", key, bundle)


def _find_node_program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise MissingToolError(f"{name} is not on PATH: install Node.js 26 from https://nodejs.org/")


def get_bundle_version(app: Sphinx) -> str:
    """Return a hash of the bundles, for the URL of one that a script loads."""
    return str(vars(app)["bookbuild_bundle_version"])


def _add_bundles(app: Sphinx, env: object) -> None:
    directory = bundle_scripts(_)
    vars(app)["bookbuild_bundle_version"] = directory.name[-8:]
    app.config.html_static_path = [*app.config.html_static_path, str(directory)]


def register(app: Sphinx) -> None:
    app.connect("env-updated", _add_bundles)
