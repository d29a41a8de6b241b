"""Reads definitions from the book's Python source without importing it."""

import ast
import re
import textwrap
from importlib.util import decode_source
from pathlib import Path

type Definition = ast.FunctionDef | ast.ClassDef

# An example runs from its prompt to a blank line.
_EXAMPLE = re.compile(r"\n\s*>>>.*?(?=\n *\n|\s*\"\"\"\Z)", re.DOTALL)


class SourceModule:
    """The parsed module at `path`. Raises `SyntaxError` or `UnicodeDecodeError`."""

    def __init__(self, path: Path) -> None:
        self._text = decode_source(path.read_bytes())
        self.tree = ast.parse(self._text)

    def format_listing(self, names: list[str]) -> str | None:
        """Return a function, a class or a method, without examples and private decorators."""
        node: ast.Module | Definition | None = self.tree
        for name in names:
            node = node and get_definitions(node).get(name)
        if node is None or isinstance(node, ast.Module):
            return None
        lines = dict(enumerate(self._text.split("\n"), 1))
        definitions = [n for n in ast.walk(node) if isinstance(n, ast.FunctionDef | ast.ClassDef)]
        first_line = min(part.lineno for part in (node, *node.decorator_list))
        numbers = set(range(first_line, (node.end_lineno or 0) + 1))
        for decorator in (d for definition in definitions for d in definition.decorator_list):
            if self._is_private(decorator):
                numbers -= set(range(decorator.lineno, (decorator.end_lineno or 0) + 1))
        text = "\n".join(lines[number] for number in sorted(numbers))
        for definition in filter(ast.get_docstring, definitions):
            docstring = ast.get_source_segment(self._text, definition.body[0]) or ""
            shortened = re.sub(r'\A(.*)\s+"""\Z', r'\1"""', _EXAMPLE.sub("", docstring))
            text = text.replace(docstring, shortened)
        return textwrap.dedent(text)

    def _is_private(self, decorator: ast.expr) -> bool:
        """Return whether `decorator` was imported from a module whose name starts with `_`."""
        name = ast.unparse(decorator.func if isinstance(decorator, ast.Call) else decorator)
        return any(
            re.search(r"(?:^|\.)_", statement.module or "")
            and name in [alias.asname or alias.name for alias in statement.names]
            for statement in self.tree.body
            if isinstance(statement, ast.ImportFrom)
        )


def get_definitions(parent: ast.Module | Definition) -> dict[str, Definition]:
    """Return the functions and classes in `parent`. An implementation replaces its overloads."""
    return {n.name: n for n in parent.body if isinstance(n, ast.FunctionDef | ast.ClassDef)}
