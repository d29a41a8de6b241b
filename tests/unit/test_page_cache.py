import unicodedata
from pathlib import Path
from unittest.mock import patch

import pytest

from bookbuild.parsing.page import read_page
from bookbuild.pipeline import page_cache


def read_pages(root):
    """Return the pages, and the names of those that were parsed."""
    with patch.object(page_cache, "read_page", wraps=read_page) as reader:
        paths = [Path(path.name) for path in sorted(root.glob("*.md"))]
        pages = page_cache.read_pages(root, paths, root / "cache")
    return pages, [call.args[1] for call in reader.call_args_list]


@pytest.fixture
def root(tmp_path):
    (tmp_path / "a.md").write_text("0.125{=x} 0.375")
    (tmp_path / "b.md").write_text("3{=y}")
    read_pages(tmp_path)
    return tmp_path


def test_only_changed_page_is_parsed_again(root):
    (root / "b.md").write_text("4{=y}")
    pages, parsed = read_pages(root)
    assert parsed == ["b.md"]
    assert pages == {name: read_page(root, f"{name}.md") for name in "ab"}


def test_corrupt_cache_is_ignored(root):
    for path in (root / "cache").iterdir():
        path.write_bytes(path.read_bytes().replace(b"0.125", b"0.126"))
    assert read_pages(root)[1] == ["a.md"]


def test_decomposed_name_gives_a_composed_docname(tmp_path):
    (tmp_path / unicodedata.normalize("NFD", "분산.md")).touch()
    assert list(read_pages(tmp_path)[0]) == ["분산"]
