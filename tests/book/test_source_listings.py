"""A function that a lesson prints with {source} uses no name that the reader cannot import."""

import ast
import inspect
import pkgutil
import re
import textwrap
from pathlib import Path

import pytest

BOOK_DIRECTORY = Path(__file__).parents[2] / "book"
TARGETS = sorted(
    {
        target
        for page in BOOK_DIRECTORY.rglob("*.md")
        for target in re.findall(r"\{source\} +([\w.]+)", page.read_text(encoding="utf-8"))
    }
)


def find_private_names(target):
    """Return the underscored names, and those from a private module, outside the decorators."""
    definition = inspect.unwrap(pkgutil.resolve_name(target))
    namespace = vars(inspect.getmodule(definition))
    tree = ast.parse(textwrap.dedent(inspect.getsource(definition)))
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            node.decorator_list = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            names.add(node.id)
        elif isinstance(node, ast.Attribute):
            names.add(node.attr)
    return {
        name
        for name in names
        if re.match(r"_[^_]", name)
        or getattr(namespace.get(name), "__module__", "").startswith("mlsuhak._")
    }


def test_private_names_are_detected():
    assert TARGETS
    assert "_is_symmetric" in find_private_names("mlsuhak.decompositions.eigen")
    assert "as_square" in find_private_names("mlsuhak.matrices.inverse")


@pytest.mark.parametrize("target", TARGETS)
def test_listing_has_no_private_name(target):
    assert find_private_names(target) == set()
