"""Restores the names that `bookbuild.kernel.cell_inputs` captured before a cell ran.

The payload is a sequence of pickles, compressed and Base64-encoded: NumPy's print options, then
one (name, value) pair each. Bytecode does not cross Python versions, so a function or class that a
page defined is pickled as a call that recompiles its source.
"""

import base64
import io
import pickle
import zlib
from collections.abc import Iterator
from functools import cache, partial
from types import CellType, CodeType, FunctionType
from typing import Any

import numpy as np

from bookbuild.runtime.compilation import BOOK_FILENAME, compile_source

type Namespace = dict[str, Any]
type CodeKey = tuple[str, int, int]


def restore_inputs(payload: str) -> Namespace:
    """Return a new namespace, which shares no mutable value with any other."""
    namespace: Namespace = {"__name__": "__main__", "np": np}
    data = zlib.decompress(base64.b64decode(payload))
    stream = io.BytesIO(data)
    unpickler = _InputUnpickler(stream)
    unpickler.namespace = namespace
    np.set_printoptions(**unpickler.load())
    while stream.tell() < len(data):
        name, value = unpickler.load()
        namespace[name] = value
    return namespace


def get_code_key(code: CodeType) -> CodeKey:
    """Identify `code` within its source. The end column tells apart the lambdas of one line."""
    columns = [column or 0 for *_, column in code.co_positions()]
    return code.co_qualname, code.co_firstlineno, max(columns) if code.co_name == "<lambda>" else 0


def iter_code_objects(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from iter_code_objects(constant)


def create_function(source: str, key: CodeKey, *, namespace: Namespace) -> FunctionType:
    code = _index_code_objects(source)[key]
    return FunctionType(code, namespace, closure=tuple(CellType() for _ in code.co_freevars))


def set_function_state(function: FunctionType, state: tuple[Namespace, Namespace]) -> None:
    attributes, free_variables = state
    for name, value in attributes.items():
        setattr(function, name, value)
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        cell.cell_contents = free_variables[name]


def create_class(source: str, name: str, inputs: Namespace, *, namespace: Namespace) -> Any:
    """Run the class statement `source`, whose bases, decorators and body read `inputs`."""
    namespace.update(inputs)
    exec(compile_source(source, BOOK_FILENAME), namespace)
    return namespace[name]


@cache
def _index_code_objects(source: str) -> dict[CodeKey, CodeType]:
    return {get_code_key(c): c for c in iter_code_objects(compile_source(source, BOOK_FILENAME))}


class _InputUnpickler(pickle.Unpickler):
    namespace: Namespace

    def find_class(self, module_name: str, name: str, /) -> Any:
        value = super().find_class(module_name, name)
        needs_namespace = value is create_function or value is create_class
        return partial(value, namespace=self.namespace) if needs_namespace else value
