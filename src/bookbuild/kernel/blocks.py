"""Runs the directives whose content is executed in the page's namespace."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

# Each module has `run_block(content, namespace)`, which returns a JSON value. They are imported
# on demand.
_HANDLER_MODULES = {"code-exercise": "code_exercises", "drill": "drills"}


class BlockError(Exception):
    """An authoring error, `line_offset` lines below the first line of the block's content."""

    def __init__(self, message: str, line_offset: int = 0) -> None:
        super().__init__(message)
        self.line_offset = line_offset


def run_block(
    name: str, content: str, namespace: dict[str, Any], *arguments: int
) -> dict[str, Any]:
    module = import_module(f"bookbuild.kernel.{_HANDLER_MODULES[name]}")
    handler: Callable[..., Any] = module.run_block
    try:
        return {"value": handler(content, namespace, *arguments)}
    except BlockError as error:
        return {"error": str(error), "line_offset": error.line_offset}
