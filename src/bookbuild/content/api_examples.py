"""Converts a docstring's doctest into a script that prints the doctest's expected output."""

import ast
import doctest
from collections.abc import Iterator

from bookbuild.parsing.python_source import get_definitions

# For these, `print(value)` shows what the interactive prompt does.
_SELF_PRINTING_VALUES = (ast.Tuple, ast.List, ast.Dict, ast.Set, ast.UnaryOp)


def convert_doctest(text: str, module_name: str, module: ast.Module) -> tuple[str, str]:
    """Return the script, with the imports that replace the module's globals, and its output."""
    examples = doctest.DocTestParser().get_examples(text)
    code = "\n".join(map(_format_statement, examples))
    lines = code.splitlines()
    imports = [line for line in lines if line.startswith(("import ", "from ")) and "(" not in line]
    body = "\n".join(line for line in lines if line not in imports)
    imports += _iter_missing_imports(ast.parse(code), module_name, module)
    imports.sort(key=lambda line: (line.startswith("from "), line))
    script = "\n\n".join(filter(None, ["\n".join(imports), body]))
    return script, "".join(example.want for example in examples).rstrip()


def _format_statement(example: doctest.Example) -> str:
    source = example.source.rstrip()
    try:
        expression, value = (ast.parse(t, mode="eval").body for t in (source, example.want))
    except SyntaxError:  # a statement, no output, or text that the call itself prints
        return source
    if source.startswith("print("):
        return source
    source = ast.get_source_segment(source, expression) or source  # without a trailing comment
    if isinstance(expression, ast.Tuple):
        source = f"({source})"
    is_number = isinstance(value, ast.Constant) and not isinstance(value.value, str)
    is_self_printing = is_number or isinstance(value, _SELF_PRINTING_VALUES)
    return f"print({source})" if is_self_printing else f"print(repr({source}))"


def _iter_missing_imports(tree: ast.Module, module_name: str, module: ast.Module) -> Iterator[str]:
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                names.discard(name)
            case ast.alias():
                names.discard(node.asname or node.name)
    if defined := sorted(names & get_definitions(module).keys()):
        yield f"from {module_name} import {', '.join(defined)}"
    for node in module.body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                if (name := alias.asname or alias.name) in names:
                    is_module = isinstance(node, ast.Import)
                    yield (
                        f"import {ast.unparse(alias)}"
                        if is_module
                        else f"from {module_name} import {name}"
                    )
