"""The boundary with the `jupyter-book` process: its console, signals and exit status."""

import atexit
import gc
import io
import os
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path

from sphinx import locale
lazy from jupyter_book.cli.main import main

from bookbuild.core.diagnostics import BookError, Diagnostic, format_report
from bookbuild.core.garbage_collection import defer_garbage_collection
from bookbuild.pipeline.settings_files import find_settings_errors

CRASH_STATUS = 2  # the build may still hold its lock and kernels


@contextmanager
def configure_process() -> Iterator[None]:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a console may lack Hangul or θ
    threshold, hook = gc.get_threshold(), sys.unraisablehook
    defer_garbage_collection()
    atexit.register(gc.freeze)  # or exiting would spend a second freeing the doctrees
    sys.unraisablehook = _repeat_interrupt
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(*threshold)
        sys.unraisablehook = hook


@contextmanager
def defer_unused_imports() -> Iterator[None]:
    """Import MyST-NB's executors and IPython lazily. They take a quarter of a rebuild's time."""
    mode, import_filter = sys.get_lazy_imports(), sys.get_lazy_imports_filter()
    importers = ("myst_nb.core.execute", "myst_nb.ext.glue")
    sys.set_lazy_imports_filter(lambda importer, *_: importer in importers)
    sys.set_lazy_imports("all")
    try:
        yield
    finally:
        sys.set_lazy_imports(mode)
        sys.set_lazy_imports_filter(import_filter)


@contextmanager
def exit_on_error() -> Iterator[None]:
    """End the command with one line. Jupyter Book prints a traceback for any `Exception`."""
    try:
        yield
    except Exception as error:
        if not is_expected_error(error):
            raise
        print_report([Diagnostic("", 0, str(_unwrap_error(error)))])
        sys.exit(1)


def run_build_command(*flags: str) -> int:
    """Run `jupyter-book build .` in this process, and return its exit status."""
    try:
        main(["build", ".", *flags], standalone_mode=False)
    except SystemExit as error:
        return int(error.code or 0)
    except Exception as error:
        if isinstance(error.__cause__, KeyboardInterrupt):
            raise error.__cause__ from None
        if diagnostics := find_settings_errors(Path.cwd()):
            print_report(diagnostics)
            return 1
        traceback.print_exception(error)
        return CRASH_STATUS
    finally:
        locale.translators.clear()  # or Sphinx would keep this build's language
    return 0


def is_expected_error(error: Exception) -> bool:
    """Return whether the message of `error` explains it, as that of a full disk does."""
    return isinstance(_unwrap_error(error), BookError | OSError)


def _unwrap_error(error: Exception) -> Exception:
    return getattr(error, "orig_exc", None) or error  # Sphinx wraps an event handler's exception


def print_report(diagnostics: list[Diagnostic]) -> None:
    print(report := format_report(diagnostics), file=sys.stderr)
    if os.environ.get("GITHUB_ACTIONS") == "true":
        print(*(d.format_annotation() for d in sorted(set(diagnostics))), sep="\n", file=sys.stderr)
    if summary_path := os.environ.get("GITHUB_STEP_SUMMARY"):
        # GitHub shows only ten annotations for each step.
        with Path(summary_path).open("a", encoding="utf-8") as summary:
            summary.write(f"<pre>\n{escape(report)}\n</pre>\n")


def _repeat_interrupt(arguments: sys.UnraisableHookArgs) -> None:
    """Raise SIGINT again: Python discards one that arrives during garbage collection."""
    if arguments.exc_type is KeyboardInterrupt:
        threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    else:
        sys.__unraisablehook__(arguments)
