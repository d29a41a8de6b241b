"""Captures the values that a cell reads, so that the browser can run it without earlier cells.

`bookbuild.runtime.inputs` describes the payload and restores it.
"""

import ast
import base64
import importlib
import io
import linecache
import pickle
import sys
import zlib
from collections.abc import Buffer, Iterable
from contextlib import suppress
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any, Literal, NotRequired, TypedDict

import numpy as np

from bookbuild.core.config import BookConfig
from bookbuild.kernel.name_analysis import analyze_names, iter_global_reads
from bookbuild.kernel.portable_modules import ModuleIndex
from bookbuild.kernel.source_cache import iter_imported_modules
from bookbuild.runtime import inputs
from bookbuild.runtime.inputs import Namespace

MAX_PICKLE_BYTES = 2_000_000
MAX_COMPRESSED_BYTES = 500_000
MAX_REBOUND_BYTES = 2_000
_KERNEL_ONLY_NAMES = {"display", "get_ipython", "open"}
_FUNCTION_ATTRIBUTES = ("__name__", "__defaults__", "__kwdefaults__", "__dict__")

type Reason = Literal["library", "size", "unsupported"]


class CellInputs(TypedDict):
    """Either `inputs`, or the `reason` why the cell cannot run in the browser."""

    inputs: NotRequired[str]
    reason: NotRequired[Reason]
    library: NotRequired[str]
    detail: NotRequired[str]  # for the author


class NotPortableError(Exception):
    def __init__(self, reason: Reason, detail: str, library: str = "") -> None:
        super().__init__(detail)
        self.reason, self.library = reason, library


class InputRecorder:
    def __init__(self, config: BookConfig, namespace: Namespace) -> None:
        self.namespace = namespace
        self.modules = ModuleIndex(config)
        self.cell_inputs: list[CellInputs] = []
        self._class_sources: dict[str, str] = {}

    def record_cell(self, source: str) -> None:
        """Call this before each of the page's cells runs."""
        try:
            record = CellInputs(inputs=self.capture_inputs([source], include_rebound=True))
        except NotPortableError as error:
            record = CellInputs(reason=error.reason, library=error.library, detail=str(error))
        self.cell_inputs.append(record)
        if "class " in source:
            with suppress(SyntaxError):
                classes = [n for n in ast.parse(source).body if isinstance(n, ast.ClassDef)]
                self._class_sources |= {node.name: ast.unparse(node) for node in classes}

    def capture_inputs(self, sources: Iterable[str], *, include_rebound: bool = False) -> str:
        """Return a payload with which each of `sources` can run."""
        required, rebound = set(), set()
        for source in sources:
            try:
                tree = ast.parse(source)
                usage = analyze_names(compile(tree, "<cell>", "exec", optimize=0))
            except SyntaxError as error:
                raise NotPortableError("unsupported", f"it is not plain Python: {error}") from None
            if "import " in source:
                for name in iter_imported_modules(ast.walk(tree)):
                    self.require_module(name, f"it imports {name}")
            required |= usage.required
            rebound |= usage.rebound
        if names := required & _KERNEL_ONLY_NAMES:
            raise NotPortableError("unsupported", f"it uses {min(names)}")
        if include_rebound:
            for name in rebound & self.namespace.keys():
                with suppress(NotPortableError):
                    _InputPickler(self, MAX_REBOUND_BYTES).dump_names([name])
                    required.add(name)
        data = zlib.compress(_InputPickler(self, MAX_PICKLE_BYTES).dump_names(required), 1)
        if len(data) > MAX_COMPRESSED_BYTES:
            detail = f"its inputs compress to {len(data):,} bytes; the limit is"
            raise NotPortableError("size", f"{detail} {MAX_COMPRESSED_BYTES:,}")
        return base64.b64encode(data).decode()

    def require_module(self, module_name: str, subject: str) -> None:
        if library := self.modules.find_missing_library(module_name):
            raise NotPortableError("library", f"{subject}, which needs {library}", library)

    def get_class_source(self, value: type) -> str:
        return self._class_sources[value.__qualname__]


class _LimitedBuffer(io.BytesIO):
    def __init__(self, limit: int) -> None:
        super().__init__()
        self._limit = limit

    def write(self, data: Buffer, /) -> int:
        if self.tell() + memoryview(data).nbytes > self._limit:
            raise NotPortableError("size", f"its inputs have more than {self._limit:,} bytes")
        return super().write(data)


class _InputPickler(pickle.Pickler):
    def __init__(self, recorder: InputRecorder, byte_limit: int) -> None:
        self._recorder, self._buffer = recorder, _LimitedBuffer(byte_limit)
        self._pending_names: list[str] = []
        self._subject = ""
        super().__init__(self._buffer, protocol=4)

    def dump_names(self, names: Iterable[str]) -> bytes:
        """Pickle `names`, and the global names that the functions among their values read."""
        namespace, visited = self._recorder.namespace, set()
        self._pending_names = sorted(names)
        try:
            self.dump(np.get_printoptions())
            while self._pending_names:
                if (name := self._pending_names.pop()) in namespace and name not in visited:
                    visited.add(name)
                    self._subject = f"it reads `{name}`"
                    self.dump((name, namespace[name]))
        except NotPortableError:
            raise
        except Exception as error:  # `__reduce__` may raise anything
            detail = f"{self._subject}, which cannot be pickled: {error!r}"
            raise NotPortableError("unsupported", detail) from None
        return self._buffer.getvalue()

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, ModuleType):
            self._recorder.require_module(value.__name__, self._subject)
            return importlib.import_module, (value.__name__,)
        if isinstance(value, FunctionType) and value.__globals__ is self._recorder.namespace:
            return self._reduce_function(value)
        module_name = getattr(value, "__module__", None) or type(value).__module__
        if isinstance(value, BuiltinFunctionType):
            # Python 3.15 moved `math.comb` and others to a submodule that the browser's 3.14 lacks.
            package, name = sys.modules.get(module_name.partition(".")[0]), value.__name__
            if "." in module_name and getattr(package, name, None) is value:
                return getattr, (package, name)
        if module_name == "__main__":
            if isinstance(value, type):
                return self._reduce_class(value)
            if type(value).__module__ != "__main__":
                raise TypeError(f"{type(value).__name__} is pickled by name")
        elif module_name != inputs.__name__:
            self._recorder.require_module(module_name, self._subject)
        return NotImplemented

    def _reduce_function(self, function: FunctionType) -> Any:
        code = function.__code__
        source = "".join(linecache.getlines(code.co_filename))  # IPython registers each cell
        tree = ast.parse(source) if "import " in source else ast.Module()
        if not source:
            raise TypeError(f"{function.__name__} has no source")
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
                for name in iter_imported_modules(ast.walk(node)):
                    self._recorder.require_module(name, self._subject)
        self._pending_names += iter_global_reads(code)
        cells = zip(code.co_freevars, function.__closure__ or (), strict=True)
        attributes = {name: getattr(function, name) for name in _FUNCTION_ATTRIBUTES}
        state = attributes, {name: cell.cell_contents for name, cell in cells}
        arguments = source, inputs.get_code_key(code)
        return inputs.create_function, arguments, state, None, None, inputs.set_function_state

    def _reduce_class(self, value: type) -> Any:
        source, namespace = self._recorder.get_class_source(value), self._recorder.namespace
        names = sorted(
            analyze_names(compile(source, "<class>", "exec")).required & namespace.keys()
        )
        self._pending_names += [value.__name__, *names]
        # A value that refers back to the class can only be restored after it.
        early = {name: namespace[name] for name in names if not isinstance(namespace[name], value)}
        return inputs.create_class, (source, value.__name__, early)
