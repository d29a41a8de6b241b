"""The book's parts, chapters and lessons as a tree."""

from typing import NamedTuple

from sphinx import addnodes
from sphinx.environment import BuildEnvironment

from bookbuild.content.domain import get_domain
from bookbuild.content.locations import format_section_number


class NavigationItem(NamedTuple):
    docname: str
    number: str
    title: str
    children: list[NavigationItem]


type Part = tuple[str | None, list[NavigationItem]]  # caption, chapters


def get_parts(env: BuildEnvironment) -> list[Part]:
    return get_domain(env).get_view(_create_parts)


def _create_parts(env: BuildEnvironment) -> list[Part]:
    omitted = get_domain(env).omitted_docnames
    return [
        (part.get("caption"), [_create_item(env, name) for name in docnames])
        for part in env.tocs[env.config.root_doc].findall(addnodes.toctree)
        if (docnames := [name for name in part["includefiles"] if name not in omitted])
    ]


def _create_item(env: BuildEnvironment, docname: str) -> NavigationItem:
    children = [_create_item(env, name) for name in env.toctree_includes.get(docname, [])]
    number = format_section_number(env, docname)
    return NavigationItem(docname, number, env.titles[docname].astext(), children)
