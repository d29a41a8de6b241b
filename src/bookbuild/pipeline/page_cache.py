"""Reads the book's pages, repeating the first pass only for those whose file changed."""

import pickle
import unicodedata
from pathlib import Path

from bookbuild.core.cache_files import read_cache_file, write_cache_file
from bookbuild.core.hashing import hash_bookbuild, hash_environment, hash_file, hash_values
from bookbuild.parsing.page import Page, read_page


def read_pages(root: Path, paths: list[Path], cache_directory: Path) -> dict[str, Page]:
    """Return the pages at `paths`, which are relative to `root`, by docname."""
    parser_hashes = [hash_bookbuild(name) for name in ("core", "parsing")]
    version = hash_values(hash_environment(), parser_hashes)
    pages = {}
    for name in map(Path.as_posix, paths):
        docname = unicodedata.normalize("NFC", name.removesuffix(".md"))  # as in Sphinx
        file_hash = hash_file(root / name)
        entry_path = cache_directory / f"{hash_values(name)[:16]}.page"
        key = hash_values(version, name, file_hash)
        entry = read_cache_file(entry_path, key, pickle.loads)
        page = pages[docname] = entry.value if entry else read_page(root, name)
        if not entry and file_hash == hash_file(root / name):  # not saved while it was read
            write_cache_file(entry_path, key, pickle.dumps(page))
    return pages
