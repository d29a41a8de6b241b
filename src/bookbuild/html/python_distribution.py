"""Assembles the Python that the site serves: Pyodide, NumPy, and the book's own modules."""

import io
import json
import re
import shutil
from collections.abc import Iterable
from compression import zstd
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from bookbuild.core.config import BookConfig
from bookbuild.core.hashing import hash_directory, hash_file, hash_values, iter_files
from bookbuild.core.tools import build_cached_directory
from bookbuild.html import bundler
from bookbuild.kernel.portable_modules import ModuleIndex

_RUNTIME_DIRECTORY = Path(__file__).parents[1] / "runtime"
_FETCHED_FILES = ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
_IMPORTED_FILES = ("pyodide.mjs", "pyodide.asm.mjs")
_WHEEL_ARCHIVE = "wheels.zip.zst"
# Tests, type stubs and what only a compiler uses: nearly half of NumPy's wheel.
_UNUSED_WHEEL_FILE = re.compile(
    r"/(tests|f2py|include|_examples|_pyinstaller)/|_tests\.|\.(pyi|pxd|a)$|/RECORD$|/$"
)


def write_distribution(config: BookConfig, output_directory: Path) -> None:
    """Write manifest.json and the files that it lists.

    Each path contains a hash of its content, so browsers never combine files of two releases.
    """
    vendor_directory = _build_vendor_directory()
    sources = [_RUNTIME_DIRECTORY, *(config.source_path / name for name in config.packages)]
    key = hash_values(
        [(path.name, hash_file(path)) for root in sources for path in sorted(root.rglob("*.py"))]
    )
    vendor_name, archive_name = vendor_directory.name, f"modules-{key[:16]}.zip.zst"
    manifest_path = output_directory / "manifest.json"
    if (output_directory / vendor_name).is_dir() and (output_directory / archive_name).is_file():
        return
    shutil.rmtree(output_directory, ignore_errors=True)
    shutil.copytree(vendor_directory, output_directory / vendor_name)
    _write_archive(output_directory / archive_name, _read_modules(config))
    archives = [f"{vendor_name}/{_WHEEL_ARCHIVE}", archive_name]
    paths = [*(f"{vendor_name}/{name}" for name in _FETCHED_FILES), *archives]
    sizes = {path: (output_directory / path).stat().st_size for path in paths}
    manifest = {"directory": f"{vendor_name}/", "archives": archives, "sizes": sizes}
    manifest_path.write_text(json.dumps(manifest), encoding="utf-8")


def _build_vendor_directory() -> Path:
    def build(directory: Path) -> None:
        for name in (*_FETCHED_FILES, *_IMPORTED_FILES):
            shutil.copyfile(bundler.install_node_modules() / "pyodide" / name, directory / name)
        members = []
        for path in bundler.download_wheels():
            with ZipFile(path) as wheel:
                names = [name for name in wheel.namelist() if not _UNUSED_WHEEL_FILE.search(name)]
                members += [(name, wheel.read(name)) for name in names]
        _write_archive(directory / _WHEEL_ARCHIVE, members)

    key = hash_values(hash_directory(bundler.MANIFEST_DIRECTORY), hash_file(Path(__file__)))
    return build_cached_directory("pyodide", key, build)


def _read_modules(config: BookConfig) -> list[tuple[str, bytes]]:
    """Return the archive paths and sources of the runtime and of the book's portable modules."""
    modules = [("bookbuild/__init__.py", b"")]
    modules += [
        (f"bookbuild/runtime/{p.name}", p.read_bytes()) for p in iter_files(_RUNTIME_DIRECTORY)
    ]
    index = ModuleIndex(config)
    for package in config.packages:
        for path in sorted((config.source_path / package).rglob("*.py")):
            relative_path = path.relative_to(config.source_path)
            if not index.find_missing_library(".".join(relative_path.with_suffix("").parts)):
                modules.append((relative_path.as_posix(), path.read_bytes()))
    return modules


def _write_archive(path: Path, members: Iterable[tuple[str, bytes]]) -> None:
    """Compress the archive as a whole, which is 28% smaller for NumPy than file by file."""
    with ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in members:
            archive.writestr(ZipInfo(name), content)  # with a fixed timestamp
    path.write_bytes(zstd.compress(buffer.getvalue(), level=12))
