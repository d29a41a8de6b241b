"""Runs pages concurrently, each in a new process, while the caller's thread continues."""

import os
import tempfile
import threading
from collections import deque
from concurrent.futures import Future
from contextlib import closing, suppress
from pathlib import Path

from bookbuild.core.config import BookConfig
from bookbuild.core.diagnostics import Diagnostic, indent_detail
from bookbuild.execution.client import PageClient, list_kernel_cells
from bookbuild.execution.kernel_process import KernelError, KernelProcess, start_fork_server
from bookbuild.execution.libraries import LibraryFinder
from bookbuild.execution.result import ExecutionResult
from bookbuild.kernel.protocol import KernelRequest
from bookbuild.parsing.page import Page

MAX_KERNELS = 8


class KernelPool:
    def __init__(self, config: BookConfig) -> None:
        self._config, self._finder = config, LibraryFinder(config.source_path)
        self._queue: deque[tuple[Page, Future[ExecutionResult]]] = deque()
        self._threads: list[threading.Thread] = []
        self._kernels: set[KernelProcess] = set()
        self._is_closed = threading.Event()

    def preload_libraries(self, code: str) -> None:
        """Where kernels fork, start importing the libraries of `code`. The first call counts."""
        if self._config.start_method == "forkserver":
            start_fork_server(self._config, self._finder.find_libraries(code))

    def start_pages(self, pages: list[Page]) -> dict[str, Future[ExecutionResult]]:
        """Return the futures of `pages` by path. They start in this order."""
        self.preload_libraries(_join_code(*pages))
        futures: dict[str, Future[ExecutionResult]] = {page.path: Future() for page in pages}
        self._queue += zip(pages, futures.values(), strict=True)
        for _ in range(min(os.process_cpu_count() or 1, MAX_KERNELS, len(pages))):
            # An interrupted build would wait for the threads of a ThreadPoolExecutor.
            self._threads.append(thread := threading.Thread(target=self._run_queue, daemon=True))
            thread.start()
        return futures

    def close(self) -> None:
        """Kill every kernel."""
        self._is_closed.set()
        self._queue.clear()
        for kernel in self._kernels.copy():
            kernel.kill()
        for thread in self._threads:
            thread.join()

    def _run_queue(self) -> None:
        with suppress(IndexError):  # the queue is empty
            while True:
                page, future = self._queue.popleft()
                try:
                    future.set_result(self._run_page(page))
                except Exception as error:
                    future.set_exception(error)

    def _run_page(self, page: Page) -> ExecutionResult:
        libraries = self._finder.find_libraries(_join_code(page))
        with tempfile.TemporaryDirectory(prefix="bookbuild-", ignore_cleanup_errors=True) as temp:
            request = KernelRequest(page.path, list_kernel_cells(page), libraries, Path(temp))
            with closing(KernelProcess(self._config, request)) as kernel:
                self._kernels.add(kernel)
                try:
                    if self._is_closed.is_set():
                        kernel.kill()
                    kernel.wait_until_started()
                    return PageClient(page, kernel.receive_outputs).read_result()
                except KernelError:
                    detail = indent_detail(kernel.read_streams())
                    error = Diagnostic(page.path, 1, "the kernel died as it started", detail)
                    return ExecutionResult(diagnostics=[error])
                finally:
                    self._kernels.discard(kernel)


def _join_code(*pages: Page) -> str:
    return "\n".join(cell.code for page in pages for cell in page.cells)
