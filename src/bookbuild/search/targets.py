"""What a query can name by its number (Figure 9.1.2) or by its symbol (∂)."""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass

from docutils import nodes
from sphinx.environment import BuildEnvironment

from bookbuild.content.locations import Location, format_section_number, get_location
from bookbuild.content.messages import _
from bookbuild.content.nodes import get_descendant
from bookbuild.content.plain_text import get_plain_text
from bookbuild.core.formula_text import format_formula
from bookbuild.parsing.markers import strip_markers


@dataclass
class Target:
    kind: str  # "section", "equation" or a key of numfig_format
    number: str
    name: str  # as the book cites it, such as "Figure 9.1.2"
    anchor: str
    text: str  # the heading, caption or formula


@dataclass
class Symbol:
    formulas: list[str]
    location: Location


def collect_targets(
    env: BuildEnvironment, docname: str, doctree: nodes.document
) -> Iterator[Target]:
    """Yield each numbered section, figure, table, box and equation of the page."""
    formats = {"equation": _("Equation (%s)")} | env.config.numfig_format
    numbered_ids = {
        anchor: ("equation" if kind == "displaymath" else kind, ".".join(map(str, number)))
        for kind, numbers in env.toc_fignumbers.get(docname, {}).items()
        for anchor, number in numbers.items()
    }
    for node in doctree.findall(nodes.Element):
        anchor = next(iter(node["ids"]), "")
        if isinstance(node, nodes.section):
            anchor = get_location(node[0], docname).anchor
            kind, number = "section", format_section_number(env, docname, anchor)
        else:
            kind, number = numbered_ids.pop(anchor, ("", ""))
        if number:
            is_chapter = kind == "section" and "." not in number
            name = (_("Chapter %s") if is_chapter else formats.get(kind, "%s")) % number
            yield Target(kind, number, name, anchor, _get_caption(node))


def _get_caption(node: nodes.Element) -> str:
    if isinstance(node, nodes.math_block):
        return format_formula(strip_markers(node.astext()))
    captions = node.findall(lambda child: isinstance(child, nodes.title | nodes.caption))
    return next(map(get_plain_text, captions), "")


def collect_symbols(docname: str, doctree: nodes.document) -> Iterator[Symbol]:
    """Yield each table row that has only formulas in its first cell and links to a page."""
    for row in doctree.findall(nodes.row):
        cell = get_descendant(row, nodes.entry)
        formulas = [get_plain_text(formula) for formula in cell.findall(nodes.math)]
        links = (link for link in row.findall(nodes.reference) if link.get("internal"))
        uri = next((link["refuri"] for link in links if "refuri" in link), None)
        if uri and formulas and get_plain_text(cell) == ", ".join(formulas):
            path, _separator, anchor = uri.partition("#")
            path = posixpath.normpath(posixpath.join(posixpath.dirname(docname), path))
            yield Symbol(formulas, Location(path.removesuffix(".html"), anchor))
