"""A page's IPython shell: how it runs cells, and the requests that the build sends to it."""

import ast
import json
import re
import sys
import warnings
from importlib import machinery
from pathlib import Path
from types import CodeType
from typing import Any

from IPython.core.formatters import BaseFormatter
from IPython.core.interactiveshell import ExecutionInfo, ExecutionResult, InteractiveShell
from IPython.display import publish_display_data

from bookbuild.core.config import BookConfig
from bookbuild.core.mime_types import LAB_MIME_TYPE
from bookbuild.kernel.blocks import run_block
from bookbuild.kernel.cell_inputs import InputRecorder
from bookbuild.kernel.dependency_tracker import DependencyTracker
from bookbuild.kernel.protocol import SESSION_PREFIX
from bookbuild.kernel.serialization import evaluate_expression
from bookbuild.kernel.source_cache import compile_module


class Session:
    def __init__(self, shell: InteractiveShell, config: BookConfig, temp_directory: Path) -> None:
        self._namespace: dict[str, Any] = shell.user_ns
        self.input_recorder = InputRecorder(config, self._namespace)
        self._cell_depth = 0
        vars(shell)["bookbuild_session"] = self
        shell.ast_transformers.append(_AssertTransformer())
        shell.events.register("pre_run_cell", self._enter_cell)
        shell.events.register("post_run_cell", self._exit_cell)
        assert shell.display_formatter
        # Formatters run in order, so the SVG formatter has laid the figure out by then.
        shell.display_formatter.formatters[LAB_MIME_TYPE] = BaseFormatter(print_method="_repr_lab_")
        _import_from_source(config.source_path)
        _enable_warnings(config.source_path)
        self._tracker = DependencyTracker(temp_directory)
        self._tracker.install()

    def publish_block_result(self, name: str, content: str, *arguments: int) -> None:
        _publish(run_block(name, content, self._namespace, *arguments))

    def publish_page_result(self, expressions: list[str]) -> None:
        values = {text: evaluate_expression(text, self._namespace) for text in expressions}
        fields = {"values": values, "cell_inputs": self.input_recorder.cell_inputs}
        _publish(fields | {"dependencies": self._tracker.get_dependencies()})

    def _enter_cell(self, info: ExecutionInfo) -> None:
        if not self._cell_depth and not (info.raw_cell or "").startswith(SESSION_PREFIX):
            self.input_recorder.record_cell(info.raw_cell or "")
        self._cell_depth += 1

    def _exit_cell(self, result: ExecutionResult) -> None:
        self._cell_depth -= 1


def _publish(value: object) -> None:
    publish_display_data({"text/plain": json.dumps(value)})


def _enable_warnings(source_path: Path) -> None:
    """Show these warnings whatever PYTHONWARNINGS says."""
    for category in (UserWarning, RuntimeWarning, FutureWarning):
        warnings.simplefilter("default", category)
    names = ["__main__", *(re.escape(path.stem) for path in source_path.glob("*"))]
    own_modules = rf"(?:{'|'.join(names)})\b"
    warnings.filterwarnings("default", module=own_modules, category=DeprecationWarning)


def _import_from_source(source_path: Path) -> None:
    """Ignore bytecode under `source_path`, which an edit of equal size and mtime leaves valid."""

    class SourceLoader(machinery.SourceFileLoader):
        def get_code(self, fullname: str) -> CodeType:
            return compile_module(self.get_data(self.path), self.path)

    def create_finder(path: str) -> machinery.FileFinder:
        if not Path(path).is_relative_to(source_path) or "bookbuild" in Path(path).parts[-2:]:
            raise ImportError(path)
        extensions = (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES)
        return machinery.FileFinder(path, extensions, (SourceLoader, machinery.SOURCE_SUFFIXES))

    sys.path_hooks.insert(0, create_finder)
    sys.path_importer_cache.pop(str(source_path), None)
    sys.path.insert(0, str(source_path))
    sys.dont_write_bytecode = True


class _AssertTransformer(ast.NodeTransformer):
    """Rewrites `assert` as `if not …: raise`, which PYTHONOPTIMIZE cannot remove."""

    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        error = ast.Call(ast.Name("AssertionError"), [node.msg] if node.msg else [])
        check = ast.If(ast.UnaryOp(ast.Not(), node.test), [ast.Raise(error)])
        return ast.fix_missing_locations(ast.copy_location(check, node))
