"""The state of something that a page read, computed alike in its kernel and in later builds."""

import os
from pathlib import Path
from typing import Literal

from bookbuild.core.hashing import hash_file, hash_values

# A file's bytes; a path's type and size; a directory's entries; its importable entries only.
type DependencyKind = Literal["content", "status", "listing", "modules"]
type Dependency = tuple[DependencyKind, str, str]  # kind, path, state


def get_dependency_state(kind: DependencyKind, path: Path) -> str:
    try:
        if kind == "content":
            return hash_file(path)
        if kind == "status":
            return "directory" if path.is_dir() else str(path.stat().st_size)
        names = sorted(entry.name for entry in os.scandir(path) if entry.name != "__pycache__")
    except OSError as error:
        return type(error).__name__
    if kind == "modules":
        names = [name for name in names if name.removesuffix(".py").isidentifier()]
    return hash_values(names)
