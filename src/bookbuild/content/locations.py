"""Sections of the book, their numbers, and links to them."""

from collections.abc import Iterable
from typing import NamedTuple

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.nodes import make_refnode

from bookbuild.content.nodes import find_ancestor


class Location(NamedTuple):
    docname: str
    anchor: str = ""  # empty for the top of the page


def get_location(node: nodes.Node, docname: str) -> Location:
    """Return the innermost section that contains `node`."""
    section = find_ancestor(node, nodes.section)
    is_subsection = section is not None and isinstance(section.parent, nodes.section)
    return Location(docname, section["ids"][0] if section and is_subsection else "")


def resolve_label(env: BuildEnvironment, label: str) -> Location | None:
    target = env.domains["std"].anonlabels.get(label)
    return Location(*target) if target else None


def format_section_number(env: BuildEnvironment, docname: str, anchor: str = "") -> str:
    numbers = env.toc_secnumbers.get(docname, {})
    return ".".join(map(str, numbers.get(f"#{anchor}" if anchor else "") or ()))


def format_node_number(env: BuildEnvironment, docname: str, kind: str, anchor: str) -> str:
    """Return the name of an enumerable node, such as "Figure 9.1.2", or "" if it has none."""
    number = env.toc_fignumbers.get(docname, {}).get(kind, {}).get(anchor)
    return (
        str(env.config.numfig_format.get(kind, "%s") % ".".join(map(str, number))) if number else ""
    )


def create_links(app: Sphinx, origin: str, locations: Iterable[Location]) -> list[nodes.Node]:
    """Return comma-separated links from the page `origin`, named as in the menu."""
    links: list[nodes.Node] = []
    for docname, anchor in locations:
        name = f"{format_section_number(app.env, docname)} {app.env.titles[docname].astext()}"
        link = make_refnode(app.builder, origin, docname, anchor, nodes.Text(name.strip()))
        links += [nodes.Text(", "), link]
    return links[1:]
