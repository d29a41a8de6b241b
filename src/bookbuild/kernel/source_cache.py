"""Compiles the book's own modules. The results are keyed by content, so they are never stale."""

import ast
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import CodeType


@cache
def compile_module(source: bytes, path: str) -> CodeType:
    return compile(source, path, "exec", dont_inherit=True)


@cache
def list_module_imports(source: bytes) -> list[str]:
    """Return what a module imports at its top level."""
    return list(iter_imported_modules(ast.parse(source).body))


def iter_imported_modules(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """Yield what `nodes` import. `from a import b` yields `a.b`, as `b` may be a module."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            prefix = "." * node.level + (f"{node.module}." if node.module else "")
            yield from (prefix + alias.name for alias in node.names)


def precompile_package(directory: Path) -> None:
    """Fill the caches. A module with an error or a warning is left for a kernel to report."""
    for path in directory.rglob("*.py"):
        with suppress(Exception), warnings.catch_warnings(action="error"):
            compile_module(source := path.read_bytes(), str(path))
            list_module_imports(source)
