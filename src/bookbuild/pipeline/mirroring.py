"""Hashes and copies the build's own directories, reading only the files that changed.

It works on directory entries: a `Path` for each file would cost more than the system calls.
"""

import os
import shutil
from collections.abc import Container
from pathlib import Path

from bookbuild.core.hashing import hash_build_file


def hash_tree(directory: os.PathLike[str]) -> list[tuple[str, object]]:
    """Return the name and the hash, or the tree, of each entry of `directory`."""
    return [
        (name, hash_tree(entry) if _is_directory(entry) else hash_build_file(entry))
        for name, entry in sorted(_list_entries(directory).items())
    ]


def mirror_directory(source: Path, target: Path, excluded_paths: Container[str]) -> None:
    """Make `target` a copy of `source`, whatever it held before."""
    target.mkdir(exist_ok=True)
    originals = {n: e for n, e in _list_entries(source).items() if e.path not in excluded_paths}
    for name, copy in _list_entries(target).items():
        original = originals.get(name)
        if _is_directory(copy):
            if not (original and original.is_dir()):
                shutil.rmtree(copy)
        elif original and copy.is_file(follow_symlinks=False) and _has_same_content(original, copy):
            del originals[name]
        else:
            (target / name).unlink()
    for name, original in originals.items():
        if original.is_dir():
            mirror_directory(source / name, target / name, excluded_paths)
        else:
            shutil.copy2(original, target / name)


def _list_entries(directory: os.PathLike[str]) -> dict[str, os.DirEntry[str]]:
    return {entry.name: entry for entry in os.scandir(directory)}


def _has_same_content(first: os.DirEntry[str], second: os.DirEntry[str]) -> bool:
    return hash_build_file(first) == hash_build_file(second)


def _is_directory(entry: os.DirEntry[str]) -> bool:
    return entry.is_dir(follow_symlinks=False)
