"""Stores a page's result, and returns it while none of the page's inputs has changed."""

import json
from functools import cache
from pathlib import Path

from bookbuild.core.cache_files import read_cache_file, write_cache_file
from bookbuild.core.config import BookConfig
from bookbuild.core.dependencies import get_dependency_state
from bookbuild.core.hashing import (
    hash_bookbuild,
    hash_directory,
    hash_environment,
    hash_file,
    hash_values,
    iter_files,
)
from bookbuild.execution.result import ExecutionResult
from bookbuild.parsing.page import Page

_PACKAGE_PATH = Path(__file__).parents[1]


class ExecutionCache:
    def __init__(self, config: BookConfig, directory: Path) -> None:
        self._root, self._directory = config.root, directory
        self._get_state = cache(lambda kind, name: get_dependency_state(kind, config.root / name))
        # Compiled libraries can read these files without the kernel's tracker seeing it. They are
        # hashed before any page runs, so a file saved during the build invalidates the result.
        sources = iter_files(config.source_path, excluded_directory=_PACKAGE_PATH)
        files = [path for path in sources if path.suffix != ".py"] + [config.root / "matplotlibrc"]
        self._shared_hash = hash_values(
            hash_environment(),
            hash_directory(config.root / config.data_directory),
            [hash_bookbuild(name) for name in ("kernel", "execution", "runtime")],
            [(self._get_name(path), hash_file(path)) for path in files],
        )
        self._sibling_hashes: dict[Path, list[str]] = {}
        for path in iter_files(config.root / config.pages_directory):
            if path.suffix != ".md":
                self._sibling_hashes.setdefault(path.parent, []).append(hash_file(path))

    def load(self, page: Page) -> ExecutionResult | None:
        entry = read_cache_file(self._get_entry_path(page), self._compute_key(page), _decode_result)
        if entry is None:
            return None
        result = entry.value
        result.checksum = entry.checksum
        if result.dependencies is None or not result.values.keys() >= set(page.expressions):
            return None
        if any(self._get_state(kind, name) != state for kind, name, state in result.dependencies):
            return None
        return result

    def store(self, page: Page, result: ExecutionResult) -> None:
        """Store `result`, which must have no diagnostics, and set its checksum."""
        dependencies = result.dependencies and [
            (kind, self._get_name(Path(path)), state) for kind, path, state in result.dependencies
        ]
        body = json.dumps(vars(result) | {"dependencies": dependencies}).encode()
        path = self._get_entry_path(page)
        result.checksum = write_cache_file(path, self._compute_key(page), body)

    def _compute_key(self, page: Page) -> str:
        blocks = [(b.name, b.content, b.cell_count, b.arguments) for b in page.blocks]
        siblings = self._sibling_hashes.get((self._root / page.path).parent)
        cells = [cell.code for cell in page.cells]
        return hash_values(self._shared_hash, page.path, siblings, cells, blocks)

    def _get_entry_path(self, page: Page) -> Path:
        is_exam = any(block.arguments for block in page.blocks)  # it must not evict the site's
        return self._directory / f"{hash_values(page.path)[:16]}{'.exam' * is_exam}.result"

    def _get_name(self, path: Path) -> str:
        """Make `path` relative if possible, so that a copy of the book checks its own files."""
        name = f"{path.as_posix()}/".removeprefix(f"{self._root.as_posix()}/")
        return name.removesuffix("/") or "."


def _decode_result(content: bytes) -> ExecutionResult:
    return ExecutionResult(**json.loads(content))
