"""A node as one line of plain text."""

from docutils import nodes

from bookbuild.core.formula_text import format_formula
from bookbuild.parsing.markers import strip_markers


def get_plain_text(node: nodes.Node) -> str:
    return " ".join(strip_markers(_collect_text(node)).split())


def _collect_text(node: nodes.Node) -> str:
    if isinstance(node, nodes.math):
        return format_formula(strip_markers(node.astext()))
    if isinstance(node, nodes.Text):
        return node.astext()
    if isinstance(node, nodes.raw | nodes.math_block | nodes.system_message):
        return " "
    return (" · " if isinstance(node, nodes.row) else "").join(map(_collect_text, node.children))
