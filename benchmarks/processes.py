"""Runs and times a command in a copy of the book."""

import os
import shutil
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

BUILD_COMMAND = (str(Path(sysconfig.get_path("scripts"), "jupyter-book")), "build", ".")
# Without bytecode files every import is slower, and stock imports far more often.
ENVIRONMENT = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}

type Change = Callable[[Path], None]


def run_command(
    root: Path,
    command: Sequence[str] = BUILD_COMMAND,
    watch: Callable[[psutil.Popen], None] = psutil.Popen.wait,
    **variables: str,
) -> tuple[float, str]:
    """Return the seconds that `command` took, and its output. It must succeed."""
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as log:
        start = time.perf_counter()
        environment = ENVIRONMENT | variables
        process = psutil.Popen(command, cwd=root, env=environment, stdout=log, stderr=log)
        watch(process)
        seconds = time.perf_counter() - start
        log.seek(0)
        output = log.read()
    if process.wait():
        sys.exit(f"{' '.join(command)} failed in {root}:\n{output}")
    return seconds, output


def measure_peak_megabytes(root: Path) -> float:
    """Of a cold build's processes together. Sampling is slow, so this build is not timed."""
    samples = []

    def sample(process: psutil.Popen) -> None:
        while process.poll() is None:
            with suppress(psutil.Error):
                processes = [p.memory_full_info() for p in (process, *process.children(True))]
                # Where the system tells, memory shared by forks is counted once.
                samples.append(sum(getattr(memory, "pss", memory.rss) for memory in processes))
            time.sleep(0.25)

    remove_output(root)
    run_command(root, watch=sample)
    return max(samples) / 1e6


def remove_output(root: Path) -> None:
    shutil.rmtree(root / "_build", ignore_errors=True)


def create_edit(path: str, old: str, new: str) -> Change:
    def change(root: Path) -> None:
        text = (root / path).read_text(encoding="utf-8")
        if old not in text:
            sys.exit(f"{path} no longer has {old!r}; choose another edit in benchmarks/")
        (root / path).write_text(text.replace(old, new, 1), encoding="utf-8")

    return change
