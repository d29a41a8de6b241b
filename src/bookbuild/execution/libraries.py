"""Finds the slow libraries that code imports, so that kernels can import them in advance."""

import re
from functools import cache
from pathlib import Path

_LIBRARY_IMPORT = re.compile(
    r"^(?:from|import) ((?:numpy|pandas|scipy|sklearn|matplotlib)\b[\w.]*)(?: import (\w+))?",
    re.MULTILINE,
)


class LibraryFinder:
    def __init__(self, source_path: Path) -> None:
        self._packages = sorted(source_path.glob("*"))
        self._scan_package = cache(_scan_package)

    def find_libraries(self, code: str) -> list[str]:
        """Return those that `code` imports, directly or through the book's packages.

        The book's own modules are never preloaded, so that each kernel tracks those it imports.
        """
        indirect = [self._scan_package(path) for path in self._packages if path.name in code]
        return sorted(_scan_code(code).union(*indirect))


def _scan_package(directory: Path) -> set[str]:
    return _scan_code("\n".join(p.read_text("utf-8", "replace") for p in directory.rglob("*.py")))


def _scan_code(code: str) -> set[str]:
    imports = _LIBRARY_IMPORT.findall(code)
    return {module for module, _ in imports} | {f"{m}.{name}" for m, name in imports if name}
