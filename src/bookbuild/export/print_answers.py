"""Collects the hints and solutions for the back of the book, with page references both ways."""

from html import escape
from itertools import count
from typing import NamedTuple

from docutils import nodes
from sphinx.environment import BuildEnvironment

from bookbuild.content.answers import answer, choices, hints
from bookbuild.content.locations import format_node_number, format_section_number
from bookbuild.content.messages import _
from bookbuild.content.nodes import exercise, get_descendant, question
from bookbuild.export.print_translator import PageRenderer, format_page_number, get_print_anchor

_BOX_TYPES = (exercise, question)
_PART_TYPES = (answer, choices, hints)


class BackEntry(NamedTuple):
    kind: str  # "hint" or "key"
    problem_anchor: str
    number: str
    title: str  # HTML
    body: str  # HTML


def collect_entries(env: BuildEnvironment, renderer: PageRenderer) -> list[BackEntry]:
    """Return the page's entries, and end each problem in `renderer.doctree` with their pages."""
    docname, entries, question_numbers = renderer.docname, [], count(1)
    boxes = [node for node in renderer.doctree.findall(nodes.Element) if _is_problem(node)]
    labels = []
    for box in boxes:
        if isinstance(box, exercise):
            labels.append(format_node_number(env, docname, "exercise", box["ids"][0]))
        else:
            numbers = [format_section_number(env, docname), str(next(question_numbers))]
            labels.append(f"{_('Check question')} {'.'.join(filter(None, numbers))}")
    # Backwards, so that a question inside a solution is complete when the solution is rendered.
    for index, (box, number) in reversed(list(enumerate(zip(boxes, labels, strict=True)))):
        is_exercise = isinstance(box, exercise)
        title = renderer.render(get_descendant(box, nodes.title).children) if is_exercise else ""
        anchor = get_print_anchor(docname, f"problem-{index}")
        references = [] if is_exercise else [f"<b>{escape(number)}</b>"]
        for kind, template, body in (
            ("hint", _("Hints on page %s"), renderer.render_hints(box)),
            ("key", _("Answer on page %s"), renderer.render_key(box)),
        ):
            if body:
                entries.append(BackEntry(kind, anchor, number, title, body))
                references.append(format_page_number(f"{anchor}.{kind}", template))
        html = f'<p class="back-reference">{" · ".join(references)}</p>'
        _wrap_problem(box, f"problem-{index}", nodes.raw("", html, format="html"))
    return entries[::-1]


def _is_problem(node: nodes.Node) -> bool:
    """Return whether `node` is a box, or a part that stands outside any box."""
    if not isinstance(node, _PART_TYPES):
        return isinstance(node, _BOX_TYPES)
    while node.parent is not None and not isinstance(node, _BOX_TYPES):
        node = node.parent
    return node.parent is None


def _wrap_problem(box: nodes.Element, anchor: str, reference: nodes.raw) -> None:
    if isinstance(box, _PART_TYPES):
        box.parent.replace(box, wrapper := nodes.container())
        wrapper += box
        box = wrapper
    box["ids"].append(anchor)
    box += reference
