"""Time each mlsuhak function against its baseline, at the book's sizes and at a million values.

A file in baselines/ defines `iter_cases(large)`, which yields (name, job, baseline name, baseline
job). The name is the function's, with any variant in parentheses. Both jobs must return the same
result. Times are process CPU time on one BLAS thread, so other processes affect the ratios little.
"""

import argparse
import importlib
import inspect
import pkgutil
import runpy
import statistics
import subprocess
import sys
import time
import timeit
import tracemalloc
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

import mlsuhak

Job = Callable[[], Any]
BASELINE_DIRECTORY = Path(__file__).with_name("baselines")
WITHOUT_BASELINE = {"gaussian_ellipse", "load_countries"}
SIZE_NAMES = {False: "the book's sizes", True: "10⁶ values"}
TARGET_MEAN_SPEEDUP = 2
SLOW_SPEEDUP = 0.5


@dataclass
class Comparison:
    name: str
    baseline_name: str
    speedups: dict[bool, float] = field(default_factory=dict)  # Keyed by `large`.
    peak_megabytes: float | None = None

    @property
    def is_in_mean(self) -> bool:
        """Whether the baseline is a public function of SciPy or scikit-learn."""
        return self.baseline_name.startswith(("scipy.", "sklearn."))


def are_results_equal(actual: Any, expected: Any) -> bool:
    if isinstance(actual, tuple) and isinstance(expected, tuple):
        return all(are_results_equal(*pair) for pair in zip(actual, expected, strict=True))
    if np.shape(actual) != np.shape(expected):
        return False
    # Relative to the result's magnitude: a fixed tolerance would pass any two tiny probabilities.
    return bool(np.allclose(actual, expected, atol=1e-6 * np.abs(expected).max()))


def measure_speedup(job: Job, baseline_job: Job) -> float:
    """Return the baseline's best time over the job's. They alternate, so load affects both."""
    timers = [timeit.Timer(each, timer=time.process_time) for each in (job, baseline_job)]
    loop_counts = [max(1, int(0.02 / max(timer.timeit(1), 1e-6))) for timer in timers]
    rounds = [
        [timer.timeit(count) / count for timer, count in zip(timers, loop_counts, strict=True)]
        for _ in range(5)
    ]
    seconds, baseline_seconds = np.min(rounds, axis=0)
    return float(baseline_seconds / seconds)


def measure_peak_megabytes(job: Job) -> float:
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def measure_import_ratio(modules: list[str]) -> float:
    """Return the time to import NumPy and then `modules`, over NumPy's share of it."""
    code = (
        "from time import thread_time as now; start = now(); import numpy; middle = now(); "
        f"import {', '.join(f'mlsuhak.{module}' for module in modules)}; "
        "print((now() - start) / (middle - start))"
    )
    ratios = [float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(5)]
    return statistics.median(ratios)


def get_public_functions(module: str) -> set[str]:
    members = inspect.getmembers(importlib.import_module(f"mlsuhak.{module}"), inspect.isfunction)
    return {name for name, f in members if name[0] != "_" and f.__module__ == f"mlsuhak.{module}"}


def compare_module(module: str) -> Iterator[Comparison]:
    path = BASELINE_DIRECTORY / f"{module}.py"
    iter_cases = runpy.run_path(str(path))["iter_cases"] if path.exists() else lambda large: ()
    comparisons: dict[tuple[str, str], Comparison] = {}
    with threadpool_limits(1):
        for large in SIZE_NAMES:
            for name, job, baseline_name, baseline_job in iter_cases(large):
                if not are_results_equal(job(), baseline_job()):
                    sys.exit(f"{name} and {baseline_name} return different results.")
                key = name, baseline_name
                comparison = comparisons.setdefault(key, Comparison(*key))
                comparison.speedups[large] = measure_speedup(job, baseline_job)
                if large:
                    comparison.peak_megabytes = measure_peak_megabytes(job)
    covered = WITHOUT_BASELINE | {name.split()[0] for name, _ in comparisons}
    if missing := ", ".join(sorted(get_public_functions(module) - covered)):
        sys.exit(f"Add a case to {path}, or a name to WITHOUT_BASELINE, for: {missing}")
    yield from comparisons.values()


def format_speedup(speedup: float | None) -> str:
    if speedup is None:
        return "–"
    return f"{speedup:.0f}×" if speedup >= 9.95 else f"{speedup:#.2g}×"


def format_row(comparison: Comparison) -> str:
    function, space, variant = comparison.name.partition(" ")
    cells = [f"`{function}`{space}{variant}", comparison.baseline_name]
    cells += [format_speedup(comparison.speedups.get(large)) for large in SIZE_NAMES]
    cells += ["–" if comparison.peak_megabytes is None else f"{comparison.peak_megabytes:.0f}"]
    return f"| {' | '.join(cells)} |"


def print_summary(comparisons: list[Comparison], large: bool) -> None:
    measured = [comparison for comparison in comparisons if large in comparison.speedups]
    print(f"\nAt {SIZE_NAMES[large]}:\n")
    if speedups := [each.speedups[large] for each in measured if each.is_in_mean]:
        mean = statistics.geometric_mean(speedups)
        print(
            f"- The geometric mean of the {len(speedups)} rows against SciPy and scikit-learn is "
            f"{mean:.2f}×, which {'meets' if mean >= TARGET_MEAN_SPEEDUP else 'misses'} the "
            f"target of {TARGET_MEAN_SPEEDUP}×."
        )
    for each in measured:
        if each.speedups[large] < SLOW_SPEEDUP:
            speedup = format_speedup(each.speedups[large])
            print(f"- Under {SLOW_SPEEDUP}×: {each.name}, {speedup} against {each.baseline_name}.")


def main() -> None:
    all_modules = [
        module.name
        for module in pkgutil.iter_modules(mlsuhak.__path__)
        if not module.ispkg and module.name[0] != "_"
    ]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("modules", nargs="*", default=all_modules)
    modules = parser.parse_args().modules
    if unknown := set(modules) - set(all_modules):
        parser.error(f"no such module: {', '.join(sorted(unknown))}")
    print("Each ratio is the baseline's time over ours, so above 1× mlsuhak is faster.\n")
    print("| Function | Baseline | Book's size | 10⁶ values | Our MB at 10⁶ |")
    print("|---|---|--:|--:|--:|")
    comparisons = []
    for module in modules:
        for comparison in compare_module(module):
            comparisons.append(comparison)
            print(format_row(comparison), flush=True)
    for large in SIZE_NAMES:
        print_summary(comparisons, large)
    print(f"\nNo baseline: {', '.join(sorted(WITHOUT_BASELINE))}.")
    ratio = measure_import_ratio([module for module in all_modules if module != "datasets"])
    print(f"Importing every numerical module takes {ratio:.2f} times as long as importing NumPy.")


if __name__ == "__main__":
    main()
