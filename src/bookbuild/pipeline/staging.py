"""The directory that Sphinx writes to, and its publication."""

import json
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout

from bookbuild.core.hashing import hash_values
from bookbuild.pipeline.mirroring import hash_tree, mirror_directory

STATE_DIRECTORY_NAME = ".bookbuild"


class StagingDirectory:
    """Sphinx's incremental state, reused only if it is exactly as a finished build left it.

    Entering the context locks it against other builds and loads `manifest`, which is empty if
    the state was discarded. Each `prefix` has its own state; all share the lock and the results.
    """

    def __init__(self, published_directory: Path, settings_hash: str, prefix: str = "") -> None:
        self.published_directory, self._settings_hash = published_directory, settings_hash
        self._root = root = published_directory.parent / STATE_DIRECTORY_NAME
        self.cache_directory, self._state = root / "results", root / f"{prefix}sphinx"
        self.site_directory, self.doctree_directory = self._state / "site", self._state / "doctrees"
        self._manifest_path = root / f"{prefix}manifest.json"
        self._next_site, self._previous_site = root / "next", root / "previous"
        self._lock = FileLock(root / "lock")
        self.manifest: dict[str, Any] = {}

    def __enter__(self) -> Self:
        self._root.mkdir(parents=True, exist_ok=True)
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            print("Waiting for another build of this book to finish.", flush=True)
            self._lock.acquire()
        with suppress(OSError):
            self.published_directory.rmdir()  # only if empty, as Sphinx creates it on start-up
        if self._previous_site.is_dir() and not self.published_directory.exists():
            self._previous_site.rename(self.published_directory)  # `publish` was interrupted
        self.manifest = self._consume_manifest()
        if not self.manifest:
            shutil.rmtree(self._state, ignore_errors=True)
        self.site_directory.mkdir(parents=True, exist_ok=True)
        return self

    def __exit__(self, *exception: object) -> None:
        self._lock.release()

    def write_manifest(self, manifest: dict[str, Any]) -> None:
        """Mark the present state as reusable, and pass `manifest` to the next build."""
        text = json.dumps([self._compute_checksum(manifest), manifest])
        self._manifest_path.write_text(text, encoding="utf-8")

    def publish(self, stale_paths: Iterable[Path]) -> None:
        """Replace the published site with the staged one, less `stale_paths`.

        The replaced site is kept, so that the next build copies only the files that differ.
        """
        shutil.rmtree(self._previous_site, ignore_errors=True)
        mirror_directory(self.site_directory, self._next_site, set(map(str, stale_paths)))
        if self.published_directory.exists():
            self.published_directory.rename(self._previous_site)
        self._next_site.rename(self.published_directory)
        if self._previous_site.exists():
            self._previous_site.rename(self._next_site)

    def _consume_manifest(self) -> dict[str, Any]:
        try:
            checksum, manifest = json.loads(self._manifest_path.read_bytes())
            self._manifest_path.unlink()
            return dict(manifest) if checksum == self._compute_checksum(manifest) else {}
        except OSError, ValueError, TypeError:
            return {}

    def _compute_checksum(self, manifest: object) -> str:
        return hash_values(self._settings_hash, self._state, manifest, hash_tree(self._state))
