"""Source code that defines what a coding exercise reads from its page, for an exam's notebook."""

import ast
import inspect
import sys
import textwrap
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from bookbuild.kernel.name_analysis import analyze_names


def format_setup(source: str, namespace: dict[str, Any]) -> str:
    """Return statements after which `source` runs. Raises ValueError if a value has none."""
    statements = {"np": "import numpy as np"}

    def define_inputs(code: str) -> None:
        for name in sorted(analyze_names(compile(code, "<setup>", "exec")).required):
            if name not in namespace or name in statements:
                continue
            value, statements[name] = namespace[name], ""
            statement = _format_definition(name, value, namespace)
            define_inputs(statement)
            del statements[name]  # it moves after its inputs
            statements[name] = statement

    define_inputs(source)
    return "\n".join(statements.values())


def _format_definition(name: str, value: Any, namespace: dict[str, Any]) -> str:
    if isinstance(value, ModuleType):
        return f"import {value.__name__}" + f" as {name}" * (name != value.__name__)
    own_name = getattr(value, "__name__", "")
    if isinstance(value, FunctionType) and value.__globals__ is namespace:
        if own_name == name and not value.__closure__:
            return f"\n{textwrap.dedent(inspect.getsource(value))}"
    elif (module := getattr(value, "__module__", None) or "__main__") != "__main__":
        # The shortest path is the public one, which other versions of the library have too.
        parts = module.split(".")
        for path in (".".join(parts[:count]) for count in range(1, len(parts) + 1)):
            if own_name and getattr(sys.modules.get(path), own_name, None) is value:
                return f"from {path} import {own_name}" + f" as {name}" * (name != own_name)
    try:
        return f"{name} = {_format_data(value)}"
    except ValueError, SyntaxError:
        raise ValueError(f"it reads `{name}`, which is no literal, array, import or def") from None


def _format_data(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"np.array({_format_data(value.tolist())})"
    if type(value) in (list, tuple):
        items = ", ".join(map(_format_data, value))
        return f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"
    literal = repr(value.item() if isinstance(value, np.generic) else value)
    ast.literal_eval(literal)  # raises unless it is one
    return literal
