"""One kernel's process, as the build sees it."""

import json
import multiprocessing
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import forkserver
from multiprocessing.connection import wait
from pathlib import Path

from bookbuild.core.config import BookConfig
from bookbuild.kernel.protocol import (
    PACKAGES_VARIABLE,
    KernelRequest,
    Output,
    get_stream_paths,
    kill_kernel,
    run_kernel,
)

MAX_OUTPUT_CHARACTERS = 5_000_000  # for one cell
_MAX_BYTES_PER_CHARACTER = 4
_POLL_SECONDS = 0.25
_environment_lock = threading.Lock()


class KernelError(Exception):
    """The kernel gave no usable reply for a cell. The message says why."""


class KernelProcess:
    """Runs the cells of `request` without waiting for the build, which is busy reading pages."""

    def __init__(self, config: BookConfig, request: KernelRequest) -> None:
        self._timeout = config.cell_timeout
        self._stream_paths = get_stream_paths(request.temp_directory).values()
        for path in self._stream_paths:
            path.touch()
        context = multiprocessing.get_context(config.start_method)
        self._receiver, sender = context.Pipe(duplex=False)
        self._process = context.Process(target=run_kernel, args=(config, request, sender))  # type: ignore[attr-defined]
        with sender, _use_kernel_environment():
            self._process.start()

    def wait_until_started(self) -> None:
        self._receive_reply(timeout=None)

    def receive_outputs(self) -> list[Output]:
        """Return the outputs of the next cell."""
        reply = self._receive_reply(self._timeout).decode(errors="surrogatepass")
        if len(reply) > MAX_OUTPUT_CHARACTERS:
            raise _create_limit_error()
        outputs: list[Output] = json.loads(reply)
        return outputs

    def read_streams(self) -> str:
        return "".join(path.read_text("utf-8", "replace") for path in self._stream_paths)

    def kill(self) -> None:
        kill_kernel(self._process.pid)

    def close(self) -> None:
        self.kill()
        self._receiver.close()

    def _receive_reply(self, timeout: int | None) -> bytes:
        start_time = time.monotonic()
        max_size = self._get_stream_size() + MAX_OUTPUT_CHARACTERS * _MAX_BYTES_PER_CHARACTER
        while not wait([self._receiver, self._process.sentinel], _POLL_SECONDS):
            if timeout and time.monotonic() - start_time > timeout:
                raise KernelError(f"the cell timed out after {timeout} s")
            if self._get_stream_size() > max_size:  # before an endless loop fills the disk
                raise _create_limit_error()
        try:
            if self._receiver.poll():
                return self._receiver.recv_bytes()
        except EOFError, OSError:
            pass
        raise KernelError("the kernel died while running this cell")

    def _get_stream_size(self) -> int:
        return sum(path.stat().st_size for path in self._stream_paths)


def start_fork_server(config: BookConfig, libraries: list[str]) -> None:
    """Start the server, which imports `libraries` in the background, unless it is running."""
    modules = ["__main__", "bookbuild.kernel.server", *libraries, "bookbuild.kernel.warm_up"]
    forkserver.set_forkserver_preload(modules)
    packages = os.pathsep.join(str(config.source_path / name) for name in config.packages)
    with _use_kernel_environment(**{PACKAGES_VARIABLE: packages}):
        forkserver.ensure_running()


def _create_limit_error() -> KernelError:
    limit = f"the limit is {MAX_OUTPUT_CHARACTERS:,} characters"
    return KernelError(f"the cell's output is too long; {limit}")


@contextmanager
def _use_kernel_environment(**variables: str) -> Iterator[None]:
    """Set variables for one process start: multiprocessing has no `env` parameter."""
    with _environment_lock:
        paths = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]
        variables |= {
            "PYTHONPATH": os.pathsep.join(filter(None, paths)),
            "MPLBACKEND": "module://matplotlib_inline.backend_inline",
            "MATPLOTLIBRC": os.devnull,  # not the author's personal settings
            # The other cores run other pages, and with one thread sums keep their order.
            **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
        }
        previous = {name: os.environ[name] for name in variables.keys() & os.environ.keys()}
        os.environ.update(variables)
        try:
            yield
        finally:
            for name in variables.keys() - previous.keys():
                del os.environ[name]
            os.environ.update(previous)
