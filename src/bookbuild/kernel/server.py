"""Turns a new process into the kernel of one page."""

import base64
import contextlib
import importlib
import json
import multiprocessing
import os
import sys
import threading
from multiprocessing.connection import Connection
from pathlib import Path

from traitlets.config import Config

from bookbuild.core.config import BookConfig
from bookbuild.core.garbage_collection import defer_garbage_collection
from bookbuild.kernel.figures import PRINT_OPTIONS, FigureFormatter
from bookbuild.kernel.protocol import KernelRequest, get_stream_paths, kill_kernel
from bookbuild.kernel.session import Session
from bookbuild.kernel.shell import PageShell


def run_cells(config: BookConfig, request: KernelRequest, pipe: Connection) -> None:
    """Send an empty reply to `pipe` once started, and then each cell's outputs as JSON."""
    if sys.platform != "win32":
        os.setsid()  # so that processes started by a cell are killed with the kernel
    threading.Thread(target=_exit_on_parent_exit, daemon=True).start()
    stream_paths = get_stream_paths(request.temp_directory)
    _redirect_streams(stream_paths)
    defer_garbage_collection()
    for name in request.libraries:
        with contextlib.suppress(ImportError):  # reported by the cell that imports it
            importlib.import_module(name)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()  # forks would share one unseeded stream
    os.chdir((config.root / request.page_path).parent)
    os.environ["IPYTHONDIR"] = str(request.temp_directory)  # not the author's profile
    sys.path.insert(0, "")  # as in Jupyter, a page can import the modules beside it

    shell = _create_shell(stream_paths)
    Session(shell, config, request.temp_directory)
    pipe.send_bytes(b"[]")
    for code in request.cells:
        outputs = shell.collect_cell_outputs(code) if code.strip() else []
        reply = json.dumps(outputs, ensure_ascii=False, default=_convert_to_json)
        pipe.send_bytes(reply.encode(errors="surrogatepass"))
        if any(output["output_type"] == "error" for output in outputs):
            break
    threading.Event().wait()  # until killed, which is faster than the interpreter's clean-up


def _redirect_streams(stream_paths: dict[str, Path]) -> None:
    """Redirect the descriptors too, so that compiled code and child processes are captured."""
    for descriptor, (name, path) in enumerate(stream_paths.items(), 1):
        with path.open("ab") as file:
            os.dup2(file.fileno(), descriptor)
        # On Windows, the inherited stream can write only to a console.
        stream = os.fdopen(
            descriptor,
            "w",
            buffering=1,
            encoding="utf-8",
            errors="backslashreplace",
            newline="\n",
            closefd=False,
        )
        vars(sys).update({name: stream, f"__{name}__": stream})


def _create_shell(stream_paths: dict[str, Path]) -> PageShell:
    config = Config()
    config.HistoryManager.enabled = False
    config.InteractiveShell.xmode = "Plain"
    config.InteractiveShell.display_page = True
    config.InlineBackend.figure_formats = ["svg"]
    config.InlineBackend.print_figure_kwargs = PRINT_OPTIONS
    shell: PageShell = PageShell.instance(stream_paths, config=config)
    assert shell.display_formatter
    shell.display_formatter.formatters["image/svg+xml"] = FigureFormatter()
    return shell


def _convert_to_json(value: object) -> object:
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _exit_on_parent_exit() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        kill_kernel(os.getpid())
