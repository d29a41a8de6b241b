"""Records the state of each file and directory when a page first accesses it."""

import contextlib
import functools
import os
import site
import sys
import sysconfig
import threading
from collections.abc import Callable
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

from bookbuild.core.dependencies import Dependency, DependencyKind, get_dependency_state

# After one of these audit events, the page can have read anything.
_UNTRACKABLE_EVENTS = frozenset(
    {"subprocess.Popen", "_posixsubprocess.fork_exec", "_winapi.CreateProcess", "socket.connect"}
    | {"os.system", "os.fork", "os.forkpty", "os.posix_spawn", "os.spawn", "sqlite3.connect"}
)
# These raise no audit event.
_STATUS_FUNCTIONS = ((os, "stat lstat access"), (os.path, "exists lexists isfile isdir"))


class DependencyTracker:
    def __init__(self, temp_directory: Path) -> None:
        libraries = [sysconfig.get_path("stdlib"), site.getusersitepackages()]
        libraries += [sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
        # Libraries are tracked by version.
        ignored = [*libraries, temp_directory, "/proc", "/sys", "/dev"]
        self._ignored_prefixes = tuple(f"{directory}{os.sep}" for directory in ignored)
        self._states: dict[tuple[DependencyKind, str], str] = {}
        self._recording = threading.local()
        self._is_complete = True

    def install(self) -> None:
        sys.addaudithook(self._handle_event)
        for module, names in _STATUS_FUNCTIONS:
            for name in names.split():
                setattr(module, name, self._wrap_status_function(getattr(module, name)))

    def get_dependencies(self) -> list[Dependency] | None:
        """Return what the page read, or None if that is unknown."""
        states = sorted(self._states.copy().items())
        return [(*key, state) for key, state in states] if self._is_complete else None

    def _handle_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            self._record("content", arguments[0])
        elif event in ("os.listdir", "os.scandir"):
            is_import = sys._getframe(1).f_code.co_filename.startswith("<frozen importlib")
            self._record("modules" if is_import else "listing", arguments[0] or ".")
        elif event in _UNTRACKABLE_EVENTS:
            self._is_complete = False

    def _wrap_status_function(self, function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def record_and_call(path: Any, *arguments: Any, **options: Any) -> Any:
            self._record("status", path)
            return function(path, *arguments, **options)

        return record_and_call

    def _record(self, kind: DependencyKind, target: object) -> None:
        if not isinstance(target, str | bytes | os.PathLike) or vars(self._recording):
            return
        path = os.path.abspath(os.fsdecode(target))  # noqa: PTH100
        if (path + os.sep).startswith(self._ignored_prefixes):
            return
        if path.endswith(".pyc"):
            with contextlib.suppress(ValueError):
                path = source_from_cache(path)
        if (kind, path) not in self._states:
            self._recording.active = True  # computing the state raises the same events
            try:
                self._states[kind, path] = get_dependency_state(kind, Path(path))
            finally:
                del self._recording.active
