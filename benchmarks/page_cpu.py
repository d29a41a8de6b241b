"""Measures the CPU time of each page's own code, under which no build can go."""

import tempfile
from contextlib import closing
from pathlib import Path

from bookbuild.core.config import BookConfig
from bookbuild.execution.client import list_kernel_cells
from bookbuild.execution.kernel_process import KernelProcess
from bookbuild.kernel.protocol import KernelRequest
from bookbuild.parsing.page import Page, read_page
from bookbuild.pipeline.book import list_pages, preload_book_libraries
from bookbuild.pipeline.settings_files import read_config

PRINT_CPU_TIME = "print(__import__('time').process_time())"


def measure_page_seconds(root: Path) -> dict[str, float]:
    """Return them by path. They cover cells, figures and exercises, but no library's import."""
    preload_book_libraries(config := read_config(root))
    pages = [read_page(root, path.as_posix()) for path in list_pages(config)]
    return {page.path: _measure_page(config, page) for page in pages if page.cells}


def _measure_page(config: BookConfig, page: Page) -> float:
    cells = [PRINT_CPU_TIME, *list_kernel_cells(page), PRINT_CPU_TIME]
    with tempfile.TemporaryDirectory() as directory:
        request = KernelRequest(page.path, cells, [], Path(directory))
        with closing(KernelProcess(config, request)) as kernel:
            kernel.wait_until_started()
            outputs = [kernel.receive_outputs() for _ in cells]
    return float(outputs[-1][0]["text"]) - float(outputs[0][0]["text"])
