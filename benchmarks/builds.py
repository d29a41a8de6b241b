"""Time `jupyter-book build .` beside stock Jupyter Book's full build of the same chapters."""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import urlopen

import psutil

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

import book_variants
from page_cpu import measure_page_seconds
from page_weight import report_weights
from processes import (
    ENVIRONMENT,
    Change,
    create_edit,
    measure_peak_megabytes,
    remove_output,
    run_command,
)

PAGE = "book/09-gradient-descent/good-line"
EDIT_PROSE = create_edit(f"{PAGE}.md", "직선이다.", "직선이다. 정말이다.")
EDIT_CELL = create_edit(f"{PAGE}.md", "n = len(x)", "n = len(x) + 0")
EDIT_MODULE = create_edit("src/mlsuhak/information.py", "\nimport", "\n# edited\nimport")
STOCK, SERVED_PROSE, SERVED_CELL = "Stock, in full", "`make serve`, prose", "`make serve`, cell"
SECONDS_BETWEEN_SAVES = 3
SAVE_COUNT = 5

type Timing = tuple[float, str]  # seconds, and the count of pages that ran


def time_build(root: Path, change: Change, **variables: str) -> Timing:
    change(root)
    seconds, output = run_command(root, **variables)
    ran = re.search(r"(\d+) pages? run", output)
    return seconds, ran[1] if ran else str(output.count("Executed notebook"))


def time_preview(root: Path) -> dict[str, Timing]:
    """Return the median times from saving prose, or a cell, until the server has sent the page."""
    command = [sys.executable, "-m", "bookbuild.preview", "--port=0"]
    with psutil.Popen(command, cwd=root, env=ENVIRONMENT, stdout=subprocess.PIPE) as process:

        def time_save(change: Change) -> float:
            change(root)
            start = time.perf_counter()
            next(line for line in process.stdout if line.startswith(b"Built"))
            url = next(line for line in process.stdout if line.startswith(b"Serving")).split()[1]
            with urlopen(f"{url.decode()}{PAGE}.html") as response:
                response.read()
            seconds = time.perf_counter() - start
            time.sleep(SECONDS_BETWEEN_SAVES)
            return seconds

        time_save(lambda root: None)  # its first build
        saves = [(time_save(EDIT_PROSE), time_save(EDIT_CELL)) for _ in range(SAVE_COUNT)]
        process.terminate()
    prose_seconds, cell_seconds = map(statistics.median, zip(*saves, strict=True))
    return {SERVED_PROSE: (prose_seconds, "0"), SERVED_CELL: (cell_seconds, "1")}


def time_our_builds(root: Path) -> dict[str, Timing]:
    return {
        "Cold": time_build(root, remove_output),
        "After a prose edit": time_build(root, EDIT_PROSE),
        "After a cell edit": time_build(root, EDIT_CELL),
        "After a module edit": time_build(root, EDIT_MODULE),
        **time_preview(root),
    }


def report_times(ours: Path, stock: Path, repeats: int) -> None:
    """The builds take turns and are compared within a round, as a machine's speed drifts."""
    rounds = [
        {
            STOCK: time_build(stock, remove_output),
            **time_our_builds(ours),
            "Cold, without fork": time_build(ours, remove_output, BOOK_START_METHOD="spawn"),
        }
        for _ in range(repeats)
    ]
    medians = {name: statistics.median(times[name][0] for times in rounds) for name in rounds[0]}
    print("\n| Build | Seconds | Pages run | Against stock | Range |\n|---|--:|--:|--:|--:|")
    for name, (_, ran) in rounds[-1].items():
        ratios = [times[STOCK][0] / times[name][0] for times in rounds]
        ratio, spread = f"{statistics.median(ratios):.1f}×", f"{min(ratios):.1f}–{max(ratios):.1f}"
        if name == STOCK:
            ratio = spread = ""
        print(f"| {name} | {medians[name]:.2f} | {ran} | {ratio} | {spread} |", flush=True)

    page_seconds = measure_page_seconds(ours)
    total, edited = sum(page_seconds.values()), page_seconds[f"{PAGE}.md"]
    floor = total / (os.process_cpu_count() or 1)
    extra = medians[SERVED_CELL] - medians[SERVED_PROSE]
    print(f"\nThe pages' code takes {total:.1f} s of CPU: a floor of {floor:.1f} s on these cores.")
    print(f"A cell edit adds {extra / edited:.2f} times its page's {edited:.2f} s to a prose edit.")


def report_growth(ours: Path, large: Path, copy_count: int) -> None:
    print(f"\n| Build | The book | {copy_count} times its chapters | Ratio |\n|---|--:|--:|--:|")
    memory = [measure_peak_megabytes(root) for root in (ours, large)]
    times = [time_our_builds(root) for root in (ours, large)]
    rows = {f"{name}, seconds": [each[name][0] for each in times] for name in times[0]}
    for name, (first, second) in (rows | {"Peak memory, MB": memory}).items():
        print(f"| {name} | {first:,.2f} | {second:,.2f} | {second / first:.1f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--times", type=int, help="compare with a book this many times the size")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temp_directory:
        ours, other = (Path(temp_directory, name) for name in ("ours", "other"))
        book_variants.copy_book(ours)
        if options.times:
            book_variants.create_enlarged_book(other, options.times)
            return report_growth(ours, other, options.times)
        book_variants.create_stock_book(other)
        # This comes first, so that both sides are timed with warm bytecode and font caches.
        print(f"Peak memory: {measure_peak_megabytes(ours):,.0f} MB")
        report_times(ours, other, options.repeats)
        print()
        report_weights(
            f"{PAGE}.html", {"Ours": ours / "_build/html", "Stock": other / "_build/html"}
        )


if __name__ == "__main__":
    main()
