"""Content hashes, by which the build recognizes every change to its sources."""

import hashlib
import json
import os
import sys
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from bookbuild.core.file_memo import memoize_by_file

_GENERATED_SUFFIXES = ("__pycache__", ".egg-info", "node_modules", "~")


def hash_values(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, default=str).encode()).hexdigest()


def hash_file(path: Path) -> str:
    if not path.is_file():
        return "absent"
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


# For bookbuild's own files and those that it writes. A book's sources are hashed every time.
hash_build_file = memoize_by_file(hash_file)


def iter_files(directory: Path, excluded_directory: Path | None = None) -> Iterator[Path]:
    """Yield the files under `directory` in a fixed order, except hidden and generated ones."""
    entries = (
        list(os.scandir(directory))
        if directory != excluded_directory and directory.is_dir()
        else []
    )
    for entry in sorted(entries, key=lambda entry: entry.name):
        if not entry.name.startswith(".") and not entry.name.endswith(_GENERATED_SUFFIXES):
            yield from (
                iter_files(Path(entry), excluded_directory) if entry.is_dir() else [Path(entry)]
            )


def hash_directory(directory: Path, hash_member: Callable[[Path], str] = hash_file) -> str:
    start = len(str(directory))
    return hash_values([(str(path)[start:], hash_member(path)) for path in iter_files(directory)])


def hash_bookbuild(subpackage: str = "") -> str:
    return hash_directory(Path(__file__).parents[1] / subpackage, hash_build_file)


@cache
def hash_environment() -> str:
    """Hash the versions of Python and of every installed distribution."""
    names = {path.name for entry in sys.path for path in Path(entry).glob("*.dist-info")}
    return hash_values(sys.version, sorted(names))
