"""Compare a reader's first run with bare Pyodide and NumPy, in size and in time.

Usage: python benchmarks/runtime.py [SITE], after a build.
"""

import gzip
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser

from bookbuild.export.chromium import launch_chromium, serve_directory
from bookbuild.html import bundler

LESSON = "book/09-gradient-descent/finding-the-line"
REPEAT_COUNT = 5
# What Pyodide's documentation shows: a module worker that loads the unmodified wheel.
BARE_WORKER = """
import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide({ packages: [new URL("WHEEL", location.href).href] });
postMessage(pyodide.runPython("import numpy as np; str(np.arange(3).mean())"));
"""
BARE_PAGE = """
<button class="python-run" onclick="new Worker('worker.mjs', { type: 'module' }).onmessage =
  () => document.body.dataset.done = 'true'">Run</button>
"""
BARE_FILES = ("pyodide.mjs", "pyodide.asm.*", "python_stdlib.zip", "pyodide-lock.json")


def write_bare_site(directory: Path) -> None:
    pyodide, (wheel,) = bundler.install_node_modules() / "pyodide", bundler.download_wheels()
    for path in [wheel, *(path for pattern in BARE_FILES for path in pyodide.glob(pattern))]:
        shutil.copy(path, directory)
    (directory / "worker.mjs").write_text(BARE_WORKER.replace("WHEEL", wheel.name))
    (directory / "index.html").write_text(BARE_PAGE)


def compute_gzipped_size(paths: list[Path]) -> int:
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths)


def time_first_run(browser: Browser, url: str, root_selector: str, done_selector: str) -> float:
    """Return the seconds from the click to the result, with an empty cache."""
    with browser.new_page(viewport={"width": 360, "height": 740}) as page:
        page.goto(url)
        button = page.locator(f"{root_selector} .python-run").first
        start = time.perf_counter()
        button.dispatch_event("click")
        page.wait_for_function("s => document.querySelector(s)", arg=done_selector, timeout=120_000)
        return time.perf_counter() - start


def main() -> None:
    site = Path(sys.argv[1] if len(sys.argv) > 1 else "_build/html").resolve()
    with tempfile.TemporaryDirectory() as name:
        write_bare_site(bare := Path(name))
        files = [*site.glob("_static/python/**/*.*"), *site.glob("_static/bundles/python-*.js")]
        size = compute_gzipped_size([*files, site / f"_inputs/{LESSON}.json"])
        bare_size = compute_gzipped_size(list(bare.iterdir()))
        print(f"gzipped: {size / 1e6:.2f} MB with the editor; bare {bare_size / 1e6:.2f} MB")
        with (
            launch_chromium() as browser,
            serve_directory(site) as site_url,
            serve_directory(bare) as bare_url,
        ):
            cases = [
                (f"{site_url}{LESSON}.html", ".code-exercise", "[data-verdict=incorrect]"),
                (f"{bare_url}index.html", "body", "[data-done]"),
            ]
            pairs = [[time_first_run(browser, *c) for c in cases] for _ in range(REPEAT_COUNT)]
    seconds, bare_seconds = map(statistics.median, zip(*pairs, strict=True))
    ratio = seconds / bare_seconds
    print(f"first run: {seconds:.2f} s; bare {bare_seconds:.2f} s; {ratio:.2f}x (target: 1.2x)")


if __name__ == "__main__":
    main()
