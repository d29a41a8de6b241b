"""Runs external programs, and keeps their products in a per-user cache."""

import os
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from bookbuild.core.diagnostics import BookError


class ToolError(BookError):
    """npm, pip or esbuild failed."""


def build_cached_directory(name: str, key: str, build: Callable[[Path], object]) -> Path:
    """Return the cache entry for `key`, calling `build` on an empty directory if there is none.

    An entry appears by one rename, so a concurrent or killed build never exposes a partial one.
    """
    entry = user_cache_path("bookbuild", ensure_exists=True) / f"{name}-{key[:16]}"
    if not entry.is_dir():
        with FileLock(entry.with_suffix(".lock")):
            if not entry.is_dir():
                partial = entry.with_suffix(".partial")
                shutil.rmtree(partial, ignore_errors=True)
                partial.mkdir()
                build(partial)
                partial.rename(entry)
    return entry


def run_tool(name: str, command: list[str], directory: Path, **variables: str) -> None:
    process = subprocess.run(
        command,
        cwd=directory,
        env=os.environ | variables,
        umask=0o022 if os.name == "posix" else -1,  # a wheel records its files' modes
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if process.returncode:
        raise ToolError(f"{name} exited with status {process.returncode}:\n{process.stderr}")
