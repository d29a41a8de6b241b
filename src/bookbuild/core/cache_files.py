"""Cache files whose first line is a checksum of their key and content."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from bookbuild.core.file_memo import memoize_by_file


class CacheEntry[T](NamedTuple):
    checksum: str
    value: T


@memoize_by_file
def read_cache_file[T](path: Path, key: str, decode: Callable[[bytes], T]) -> CacheEntry[T] | None:
    """Return what is stored under `key`, or None if `path` is absent, stale or corrupt."""
    stored, _, content = (path.read_bytes() if path.is_file() else b"").partition(b"\n")
    checksum = _compute_checksum(key, content)
    return CacheEntry(checksum, decode(content)) if stored == checksum.encode() else None


def write_cache_file(path: Path, key: str, content: bytes) -> str:
    """Return the checksum."""
    checksum = _compute_checksum(key, content)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(checksum.encode() + b"\n" + content)
    return checksum


def _compute_checksum(key: str, content: bytes) -> str:
    return hashlib.sha256(key.encode() + content).hexdigest()
