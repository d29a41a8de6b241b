"""A selected exercise, or one variant of it, rendered once for all the papers that hold it."""

from dataclasses import dataclass
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from bookbuild.content.answers import hints
from bookbuild.content.code_exercises import code_exercise
from bookbuild.content.drills import drill_variant
from bookbuild.content.nodes import (
    cell_output,
    cell_source,
    code_cell,
    details,
    exercise,
    question_answer,
    solution,
)
from bookbuild.export.exams.selection import Selection
from bookbuild.export.print_translator import PageRenderer
from bookbuild.parsing.page import Cell
from bookbuild.pipeline.context import get_context

_DEFAULT_SPACES = {"easy": 4, "medium": 7, "hard": 10}  # in centimetres
_FOLDED_TYPES = (solution, hints, question_answer, details)
_HIDDEN_PARTS: dict[str, Any] = {
    "hide-cell": cell_source | cell_output,
    "hide-input": cell_source,
    "hide-output": cell_output,
}


@dataclass(frozen=True)
class Problem:
    selection: Selection
    title: str  # HTML, as are `statement` and `key`
    statement: str
    key: str
    node: nodes.Element  # the statement's nodes

    @property
    def is_coding(self) -> bool:
        return self.node.next_node(code_exercise) is not None

    @property
    def space(self) -> int:
        if (space := self.selection.selector.space) is not None:
            return space
        return _DEFAULT_SPACES[self.selection.record.difficulty]

    @property
    def references(self) -> list[str]:
        """The text of each reference to a part of the book that the statement does not hold."""
        ids = {name for node in self.node.findall(nodes.Element) for name in node["ids"]}
        return [
            node.astext()
            for node in self.node.findall(nodes.Element)
            if "omitted" in node["classes"]
            or (isinstance(node, nodes.reference) and node.get("refid") not in {None, *ids})
        ]


def render_problems(app: Sphinx, renderer: PageRenderer, selection: Selection) -> list[Problem]:
    """Return one problem for each variant of a drill, or else just one."""
    box = next(
        n for n in renderer.doctree.findall(exercise) if n["label"] == selection.record.label
    )
    title = renderer.render(box.children[0].children)
    cells = get_context(app).book.pages[selection.docname].cells
    bodies: list[nodes.Element] = [*box.findall(drill_variant)]
    problems = []
    for body in bodies or [box]:
        children = body.children[1:] if body is box else body.children
        statement = nodes.container("", *(child.deepcopy() for child in children))
        _remove_folded_content(statement, cells)
        html = renderer.render(statement.children)
        problems.append(Problem(selection, title, html, renderer.render_key(body), statement))
    return problems


def _remove_folded_content(statement: nodes.Element, cells: list[Cell]) -> None:
    """Remove all that the site shows only on request, because it can hold the answer."""
    folded: list[nodes.Node] = list(statement.findall(lambda n: isinstance(n, _FOLDED_TYPES)))
    for cell in statement.findall(code_cell):
        options = cells[cell["index"]].options
        tags = {*options["tags"], *["hide-input"] * ("figure" in options)} & _HIDDEN_PARTS.keys()
        folded += [n for n in cell.children if any(isinstance(n, _HIDDEN_PARTS[t]) for t in tags)]
    for node in folded:
        node.parent.remove(node)
