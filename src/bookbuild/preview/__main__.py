"""Watches the book in the working directory, and builds it in this process on every save."""

import argparse
import gc
import io
import math
import os
import sys
import threading
import time
from contextlib import redirect_stderr, suppress
from pathlib import Path

from watchfiles import DefaultFilter, watch

from bookbuild.core.hashing import hash_bookbuild, hash_environment
from bookbuild.pipeline.book import preload_book_libraries
from bookbuild.pipeline.process import CRASH_STATUS, run_build_command
from bookbuild.pipeline.settings_files import read_config
from bookbuild.preview.server import PreviewServer

# A collection blocks the server's threads, so it waits until the browser has reloaded.
_COLLECTION_DELAY_SECONDS = 1


def _hash_loaded_code() -> tuple[str, str]:
    hash_environment.cache_clear()
    return hash_environment(), hash_bookbuild()


def _build_book(server: PreviewServer) -> int:
    with redirect_stderr(errors := io.StringIO()):
        status = run_build_command()
    print(errors.getvalue(), end="", file=sys.stderr)
    server.announce_build(errors.getvalue() if status else None)
    print(f"Serving http://127.0.0.1:{server.server_port}/ until Ctrl-C.", flush=True)
    return status


def _collect_garbage() -> None:
    gc.unfreeze()
    gc.collect()
    gc.freeze()  # sphinx-external-toc scans the unfrozen objects as each build starts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000)
    port, root = parser.parse_args().port, Path.cwd()
    os.environ.setdefault("BOOK_PDF", "0")  # or an edition would be printed on every save
    try:
        server = PreviewServer(root / "_build/html", port)
    except OSError as error:
        sys.exit(f"Cannot serve on port {port} ({error.strerror}); choose another with --port.")
    threading.Thread(target=server.serve_forever, daemon=True).start()

    with suppress(Exception):  # the build reports what is wrong with the settings
        preload_book_libraries(read_config(root))  # or the first cell edit would wait for it
    code_hash, status, collection_time = _hash_loaded_code(), 0, math.inf
    # Directories, not files: a watch on a file ends when an editor saves by replacing it.
    directories = [p for p in root.iterdir() if p.is_dir() and not _is_generated(p)]
    options = {"yield_on_timeout": True, "rust_timeout": 10, "step": 10}
    watchers = [watch(root, recursive=False, watch_filter=_is_file_change, **options)]  # type: ignore[arg-type]
    watchers += [watch(*directories, **options)]  # type: ignore[arg-type]
    # The first build runs inside the watch, so that a save during it is not missed.
    for iteration, changes in enumerate(zip(*watchers, strict=False)):
        if any(changes) and (status == CRASH_STATUS or _hash_loaded_code() != code_hash):
            server.server_close()
            arguments = ["-m", __package__, f"--port={server.server_port}"]
            os.execv(sys.executable, [sys.executable, *arguments])
        if any(changes) or iteration == 0:
            status = _build_book(server)
            collection_time = time.monotonic() + _COLLECTION_DELAY_SECONDS
        elif time.monotonic() > collection_time:
            _collect_garbage()
            collection_time = math.inf


def _is_generated(directory: Path) -> bool:
    name = directory.name
    return (
        name.startswith((".", "_")) or name == "node_modules" or (directory / "pyvenv.cfg").exists()
    )


def _is_file_change(change: int, path: str) -> bool:
    return not Path(path).is_dir() and DefaultFilter()(change, path)  # type: ignore[arg-type]


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        main()
