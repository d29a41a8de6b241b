"""Remembers what was computed from the build's own files, so that `make serve` reads each once."""

import os
import time
from collections.abc import Callable, Hashable
from functools import wraps
from pathlib import Path
from typing import Concatenate

# A file that is written twice within one tick of its clock keeps its times. FAT ticks every 2 s.
_MIN_AGE_SECONDS = 2


def memoize_by_file[**P, T](
    read: Callable[Concatenate[Path, P], T],
) -> Callable[Concatenate[Path | os.DirEntry[str], P], T]:
    """Keep the last result of `read(path, …)` for each file, until the file's status changes.

    The result follows a file whose directory is renamed. Callers must not modify it.
    """
    entries: dict[Hashable, tuple[object, T]] = {}

    @wraps(read)
    def read_or_reuse(
        path: Path | os.DirEntry[str], /, *arguments: P.args, **options: P.kwargs
    ) -> T:
        try:
            status = os.stat(path)  # noqa: PTH116  # on Windows an entry's own has no inode
        except OSError:
            return read(Path(path), *arguments, **options)
        identity = status.st_dev, status.st_ino, path.name
        state = status.st_size, status.st_mtime_ns, status.st_ctime_ns, arguments, options
        if (entry := entries.get(identity)) and entry[0] == state:
            return entry[1]
        is_settled = time.time() - max(status.st_mtime, status.st_ctime) > _MIN_AGE_SECONDS
        value = read(Path(path), *arguments, **options)
        if is_settled:
            entries[identity] = state, value
        return value

    return read_or_reuse
