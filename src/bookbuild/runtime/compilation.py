"""Compiles a book's or a reader's code, and locates the errors that it raises."""

import ast
import traceback
from types import CodeType
from typing import Any, Literal, TypedDict

from bookbuild.runtime.integers import HAS_32_BIT_DEFAULT, widen_integers

READER_FILENAME = "<code>"
BOOK_FILENAME = "<book>"
MAX_MESSAGE_LENGTH = 1_000


class ErrorReport(TypedDict):
    type: str
    message: str
    lines: list[int]  # the reader's lines in the traceback, outermost first


def uses_32_bit_integers(source: str) -> bool:
    """Code that asks for int32 is not widened, so the platform's default integer applies to it."""
    return HAS_32_BIT_DEFAULT and "int32" in source


def compile_source(source: str, filename: str, mode: Literal["exec", "eval"] = "exec") -> CodeType:
    return _compile_tree(ast.parse(source, filename, mode), source, filename, mode)


def execute_source(source: str, filename: str, namespace: dict[str, Any]) -> Any:
    """Run `source` and, as a notebook does, return the value of a final expression."""
    tree = ast.parse(source, filename)
    final_expression = ast.Expression(ast.Constant(None, lineno=1, col_offset=0))
    if tree.body and isinstance(last := tree.body[-1], ast.Expr) and source.rstrip()[-1] != ";":
        final_expression.body = last.value
        tree.body.pop()
    exec(_compile_tree(tree, source, filename, "exec"), namespace)
    return eval(_compile_tree(final_expression, source, filename, "eval"), namespace)


def describe_error(error: BaseException) -> ErrorReport:
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == READER_FILENAME]
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename == READER_FILENAME:
        lines, message = [error.lineno or 1], error.msg
    unique_lines = list(dict.fromkeys(reversed(lines)))[::-1]  # recursion repeats them
    return ErrorReport(
        type=type(error).__name__, message=message[:MAX_MESSAGE_LENGTH], lines=unique_lines
    )


def _compile_tree(tree: Any, source: str, filename: str, mode: str) -> CodeType:
    if HAS_32_BIT_DEFAULT and not uses_32_bit_integers(source):
        widen_integers(tree)
    code: CodeType = compile(tree, filename, mode, dont_inherit=True, optimize=0)
    return code
