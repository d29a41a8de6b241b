"""Decides which modules exist in the browser: the standard library, NumPy, and those modules of
the book's packages that import nothing else."""

import sys
from contextlib import suppress
from importlib.util import resolve_name
from pathlib import Path

from bookbuild.core.config import BookConfig
from bookbuild.kernel.source_cache import list_module_imports


class ModuleIndex:
    def __init__(self, config: BookConfig) -> None:
        self._config = config
        self._imports: dict[str, list[str]] = {}

    def find_missing_library(self, module_name: str) -> str | None:
        """Return a top-level module that `module_name` needs and the browser lacks."""
        pending, visited = [module_name], set()
        while pending:
            if (name := pending.pop()) in visited:
                continue
            visited.add(name)
            library = name.partition(".")[0]
            if library in self._config.packages:
                pending += [name.rpartition(".")[0] or name, *self._read_imports(name)]
            elif library != "numpy" and library not in sys.stdlib_module_names:
                return library
        return None

    def _read_imports(self, module_name: str) -> list[str]:
        """Return the module's top-level imports, or none if `module_name` is an attribute."""
        if module_name not in self._imports:
            self._imports[module_name] = []
            stem = self._config.source_path / module_name.replace(".", "/")
            for path in filter(Path.is_file, (stem / "__init__.py", stem.with_suffix(".py"))):
                package = ".".join(path.parent.relative_to(self._config.source_path).parts)
                with suppress(SyntaxError):  # reported by the cell that imports it
                    names = list_module_imports(path.read_bytes())
                    self._imports[module_name] += [resolve_name(name, package) for name in names]
        return self._imports[module_name]
