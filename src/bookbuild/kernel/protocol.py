"""What the build needs in order to start, address and stop a kernel. It does not import IPython."""

import contextlib
import os
import signal
import sys
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

from bookbuild.core.config import BookConfig
lazy from bookbuild.kernel.server import run_cells

PACKAGES_VARIABLE = "BOOKBUILD_PACKAGES"  # the directories that the fork server precompiles
SESSION_PREFIX = "get_ipython().bookbuild_session."


type Output = dict[str, Any]  # in the notebook format


class KernelRequest(NamedTuple):
    page_path: str
    cells: list[str]
    libraries: list[str]  # imported before the first cell, outside its timeout
    temp_directory: Path


def run_kernel(config: BookConfig, request: KernelRequest, pipe: Connection) -> None:
    """The entry point of a kernel's process."""
    run_cells(config, request, pipe)


def get_stream_paths(temp_directory: Path) -> dict[str, Path]:
    """Return the files that receive a kernel's descriptors 1 and 2."""
    return {name: temp_directory / f"{name}.log" for name in ("stdout", "stderr")}


def kill_kernel(pid: int) -> None:
    """Kill the kernel `pid` and the processes that it started."""
    if sys.platform == "win32":
        with contextlib.suppress(OSError):
            os.kill(pid, signal.SIGTERM)
    else:
        for send_signal in (os.killpg, os.kill):  # it leads no group before `setsid`
            with contextlib.suppress(OSError):
                send_signal(pid, signal.SIGKILL)
