"""All pages with their execution results, and the check of one against the other."""

import time
from collections.abc import Iterator
from concurrent.futures import Future
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from bookbuild.core.config import BookConfig
from bookbuild.core.diagnostics import Diagnostic, format_count
from bookbuild.core.hashing import iter_files
from bookbuild.execution.cache import ExecutionCache
from bookbuild.execution.result import ExecutionResult
from bookbuild.parsing.page import Page
from bookbuild.pipeline.exam_pages import apply_variant_requests
from bookbuild.pipeline.page_cache import read_pages
from bookbuild.pipeline.page_check import check_page
lazy from bookbuild.execution.kernel_pool import KernelPool  # not needed after a prose edit

PROGRESS_DELAY_SECONDS = 3


def list_pages(config: BookConfig) -> list[Path]:
    paths = (path for name in config.page_directories for path in iter_files(config.root / name))
    return [path.relative_to(config.root) for path in paths if path.suffix == ".md"]


def preload_book_libraries(config: BookConfig) -> None:
    """Start importing, in the background, the libraries that any page's kernel will need."""
    texts = ((config.root / path).read_text("utf-8", "replace") for path in list_pages(config))
    KernelPool(config).preload_libraries("\n".join(texts))


class Book:
    """Entering the context starts the pages that have no cached result; leaving it stops them."""

    def __init__(self, config: BookConfig, cache_directory: Path) -> None:
        self._config, self._start_time = config, time.monotonic()
        root = config.root
        paths = [path.relative_to(root) for path in iter_files(root / config.pages_directory)]
        self._unsupported_paths = [p.as_posix() for p in paths if p.suffix in (".ipynb", ".rst")]
        if not cache_directory.exists():  # every page will run, so import during the first pass
            preload_book_libraries(config)
        self.pages = read_pages(root, list_pages(config), cache_directory.parent / "pages")
        if requests := config.exam_variants:
            self.pages = {n: apply_variant_requests(p, requests) for n, p in self.pages.items()}
        self._cache = ExecutionCache(config, cache_directory)
        executable = [p for p in self.pages.values() if p.cells or p.assertions or p.blocks]
        self._results = {p.path: result for p in executable if (result := self._cache.load(p))}
        self._reused_count = len(self._results)
        # The longest first, so that no core idles while one long page finishes.
        executable.sort(key=lambda page: -sum(len(cell.code) for cell in page.cells))
        self.executed_pages = {p.path: p for p in executable if p.path not in self._results}
        self._futures: dict[str, Future[ExecutionResult]] = {}

    @cached_property
    def _pool(self) -> KernelPool:
        return KernelPool(self._config)

    def __enter__(self) -> Self:
        if pages := list(self.executed_pages.values()):
            self._futures = self._pool.start_pages(pages)
        return self

    def __exit__(self, *exception: object) -> None:
        if self.executed_pages:
            self._pool.close()

    def get_result(self, page: Page) -> ExecutionResult:
        """Return the result of `page`, waiting for it if the page is still running."""
        if future := self._futures.pop(page.path, None):
            result = self._results[page.path] = future.result()
            if not result.diagnostics:
                self._cache.store(page, result)
            if not self._futures:
                self._pool.close()  # its threads end before the writer forks
            if time.monotonic() - self._start_time > PROGRESS_DELAY_SECONDS:
                total = len(self.executed_pages)
                print(f"[{total - len(self._futures)}/{total}] ran {page.path}", flush=True)
        return self._results.get(page.path) or ExecutionResult()

    def get_block_result(self, docname: str, line: int) -> Any:
        """Return the value of the block that opens on `line`, or None if it did not run."""
        page = self.pages[docname]
        results = zip(page.blocks, self.get_result(page).block_results, strict=False)
        return next((value for block, value in results if block.start + 1 == line), None)

    def collect_diagnostics(self) -> Iterator[Diagnostic]:
        """Report on every page, whether it ran or its result was reused."""
        for path in self._unsupported_paths:
            yield Diagnostic(path, 1, "only MyST Markdown (.md) pages can be checked; convert it")
        for page in self.pages.values():
            yield from check_page(page, self.get_result(page)).diagnostics

    def format_summary(self) -> str:
        count = sum(check_page(p, self.get_result(p)).number_count for p in self.pages.values())
        executed = format_count(len(self.executed_pages), "page")
        checked = format_count(count, "number")
        return f"{executed} run, {self._reused_count} reused, {checked} checked"
