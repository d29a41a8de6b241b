"""Serves the worker's requests: runs a cell or grades an exercise."""

import ast
import io
import json
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from bookbuild.runtime.checks import format_variables, grade_namespace
from bookbuild.runtime.compilation import (
    READER_FILENAME,
    describe_error,
    execute_source,
    uses_32_bit_integers,
)
from bookbuild.runtime.inputs import Namespace, restore_inputs
from bookbuild.runtime.integers import HAS_32_BIT_DEFAULT, configure_array_repr
from bookbuild.runtime.plotting import Plot

MAX_OUTPUT_LENGTH = 20_000

if HAS_32_BIT_DEFAULT:
    configure_array_repr()


class _LimitedOutput(io.TextIOBase):
    """Forwards text as it is written, so that a run that is stopped has shown its output."""

    def __init__(self, write_output: Callable[[str], object]) -> None:
        self._write_output = write_output
        self.length = 0

    def write(self, text: str) -> int:
        if self.length < MAX_OUTPUT_LENGTH:
            self._write_output(text[: MAX_OUTPUT_LENGTH - self.length])
        self.length += len(text)
        return len(text)


def handle_request(request_json: str, write_output: Callable[[str], object]) -> str:
    """Take a `RunRequest` and return a `RunResult`, defined in html/scripts/python/types.js."""
    request = json.loads(request_json)
    code, context = request["code"], request["context"]
    plot, output = Plot(), _LimitedOutput(write_output)
    namespace = restore_inputs(context["inputs"])
    namespace.setdefault("plot", plot.add_series)
    names = sorted(name for name in namespace if not name.startswith("_"))
    result: dict[str, Any] = {"error": None, "grade": None, "variables": {}, "input_names": names}
    with redirect_stdout(output), redirect_stderr(output), warnings.catch_warnings():
        warnings.simplefilter("default")
        warnings.showwarning = lambda message, category, *_: print(
            f"{category.__name__}: {message}"
        )
        try:
            value = execute_source(code, READER_FILENAME, namespace)
            if value is not None and value is not Ellipsis:
                print(repr(value))
            if "checks" in context:
                result["grade"] = grade_namespace(context, namespace)
            elif not output.length and not plot.series:
                result["variables"] = format_variables(_get_assigned_values(code, namespace))
        except BaseException as error:  # including the SystemExit of `exit()`
            result["error"] = describe_error(error)
    result["series"] = plot.series
    result["is_truncated"] = output.length > MAX_OUTPUT_LENGTH
    result["uses_32_bit_integers"] = uses_32_bit_integers(code)
    return json.dumps(result)


def _get_assigned_values(code: str, namespace: Namespace) -> Namespace:
    targets = [
        t for node in ast.parse(code).body if isinstance(node, ast.Assign) for t in node.targets
    ]
    names = [node.id for t in targets for node in ast.walk(t) if isinstance(node, ast.Name)]
    return {name: namespace[name] for name in names if name in namespace}
