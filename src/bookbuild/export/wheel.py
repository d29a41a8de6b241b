"""Publishes the wheel of the book's package, which its notebooks import."""

import shutil
import sys
import tempfile
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from bookbuild.content.notebook_links import NOTEBOOK_DIRECTORY
from bookbuild.core.config import BookConfig
from bookbuild.core.hashing import hash_environment, hash_file, hash_values, iter_files
from bookbuild.core.tools import build_cached_directory, run_tool
from bookbuild.pipeline.context import get_context

_ZIP_EPOCH = "315532800"  # 1980-01-01, the earliest date that a ZIP file holds


def build_wheel(config: BookConfig) -> Path | None:
    """Return the cached wheel, or None unless the book has packages and a pyproject.toml."""
    if not config.packages or not (config.root / "pyproject.toml").is_file():
        return None
    patterns = ("pyproject.toml", "README*", "LICEN[CS]E*")
    paths = [path for p in patterns for path in sorted(config.root.glob(p)) if path.is_file()]
    directories = [config.source_path / name for name in config.packages]
    for directory in (*directories, config.root / config.data_directory):
        paths += iter_files(directory)
    sources = {path.relative_to(config.root).as_posix(): path for path in paths}

    def build(output_directory: Path) -> None:
        # In a copy, because a backend leaves files behind that it would pack the next time.
        with tempfile.TemporaryDirectory() as directory:
            for name, path in sources.items():
                Path(directory, name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, Path(directory, name)).chmod(0o644)
            command = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-index"]
            command += ["--no-build-isolation", f"--wheel-dir={output_directory}", "."]
            run_tool("pip wheel", command, Path(directory), SOURCE_DATE_EPOCH=_ZIP_EPOCH)

    hashes = {name: hash_file(path) for name, path in sources.items()}
    key = hash_values(hashes, hash_environment(), hash_file(Path(__file__)))
    return next(build_cached_directory("package", key, build).glob("*.whl"))


def get_wheel_name(app: Sphinx) -> str | None:
    """Return the name of the wheel in the site's notebook directory."""
    paths = Path(app.outdir, NOTEBOOK_DIRECTORY).glob("*.whl")
    return next((path.name for path in paths), None)


def _publish_wheel(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Return every page if the wheel's name changed, because their notebooks contain it."""
    directory = Path(app.outdir, NOTEBOOK_DIRECTORY)
    directory.mkdir(exist_ok=True)
    if old_name := get_wheel_name(app):
        (directory / old_name).unlink()
    if wheel := build_wheel(get_context(app).config):
        shutil.copyfile(wheel, directory / wheel.name)
    return [] if get_wheel_name(app) == old_name else list(env.found_docs)


def register(app: Sphinx) -> None:
    app.connect("env-get-updated", _publish_wheel)
