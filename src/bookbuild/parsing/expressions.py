"""Rejects assertions that compare a number in the text with a copy of itself."""

import ast
import re
from collections import Counter
from collections.abc import Iterable

# Calls whose result restates their arguments.
_CONVERSION = re.compile(
    r"(?:(?:np|numpy|pd|pandas|fractions|decimal)\.)?"
    r"(?:abs|bool|(?:float|int)\d*|list|round|str|tuple|dict|(?:as)?array|Decimal|Fraction|"
    r"DataFrame|Series)"
)


def validate_expression(expression: str) -> None:
    """Raise ValueError unless `expression` is Python that depends on something computed."""
    try:
        tree = ast.parse(expression, mode="eval").body
    except SyntaxError as error:
        raise ValueError(f"is not a Python expression: {error.msg}") from None
    if _is_literal(tree):
        raise ValueError("is only a literal; use a value that a cell computes, or {given}")
    if isinstance(tree, ast.Compare) and ast.dump(tree.left) == ast.dump(tree.comparators[0]):
        raise ValueError("compares a value with itself")


def find_restated_literals(
    sources: Iterable[str], block_texts: Iterable[str], expressions: Iterable[str]
) -> set[str]:
    """Return the `expressions` that select from a literal that nothing computes with.

    `sources` holds the code of each cell. A literal that a cell, a block or another expression
    reads is an input of the run, so asserting it is not circular. A displayed value is unchecked,
    so a `print` or a bare expression does not count.
    """
    selections: dict[str, str] = {}
    use_counts = Counter(re.findall(r"\w+", " ".join(block_texts)))
    literal_names = set()
    try:
        trees = [ast.parse(source) for source in sources]
    except SyntaxError:  # IPython syntax, which can read any name
        return set()
    for expression in expressions:
        tree = ast.parse(expression, mode="eval").body
        if name := _get_selected_name(tree):
            selections[expression] = name
        else:
            use_counts.update(_get_names(tree))
    for statement in (statement for tree in trees for statement in tree.body):
        use_counts.update(_get_names(statement))
        use_counts.subtract(_get_displayed_names(statement))
        for name in _get_literal_targets(statement):
            literal_names.add(name)
            use_counts[name] -= 1
    return {
        expression
        for expression, name in selections.items()
        if name in literal_names and not use_counts[name]
    }


def _is_literal(node: ast.AST) -> bool:
    if isinstance(node, ast.Call) and _CONVERSION.fullmatch(ast.unparse(node.func)):
        keywords = [keyword.value for keyword in node.keywords if keyword.arg != "dtype"]
        return all(map(_is_literal, [*node.args, *keywords]))
    return not isinstance(node, ast.Name) and all(map(_is_literal, ast.iter_child_nodes(node)))


def _get_names(node: ast.AST) -> list[str]:
    return [child.id for child in ast.walk(node) if isinstance(child, ast.Name)]


def _get_selected_name(node: ast.AST) -> str | None:
    """Return `x` for the expressions `x`, `x[0]` and `x["a"][1]`."""
    while isinstance(node, ast.Subscript) and _is_literal(node.slice):
        node = node.value
    return node.id if isinstance(node, ast.Name) else None


def _get_displayed_names(statement: ast.stmt) -> list[str]:
    match statement:
        case ast.Expr(ast.Call(ast.Name("print")) | ast.Tuple() | ast.Name() | ast.BinOp()):
            return _get_names(statement)
    return []


def _get_literal_targets(statement: ast.stmt) -> list[str]:
    """Return the names that `statement` binds to a literal. Arithmetic counts as a computation."""
    match statement:
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values):
            pairs = list(zip(targets, values, strict=True))
        case ast.Assign([target], value):
            pairs = [(target, value)]
        case _:
            return []
    return [
        target.id
        for target, value in pairs
        if isinstance(target, ast.Name)
        and _is_literal(value)
        and not any(isinstance(node, ast.BinOp | ast.Compare) for node in ast.walk(value))
    ]
