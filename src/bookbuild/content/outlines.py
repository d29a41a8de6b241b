"""Gives Sphinx a page's numbered nodes where it would unpickle and traverse the whole page.

It does that for every page when it numbers figures, and for the target of every {numref}.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, cast

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.domains.std import StandardDomain
from sphinx.environment import BuildEnvironment

from bookbuild.content.domain import Record, get_domain


class Outline(nodes.Element):
    """The sections, toctrees and enumerable nodes of a page, without their content."""

    @property
    def ids(self) -> dict[str, nodes.Element]:
        return {anchor: node for node in self.findall(nodes.Element) for anchor in node["ids"]}


@dataclass(frozen=True)
class _OutlineRecord(Record):
    outline: Outline = field(repr=False)


class _OutlineEnvironment:
    """An environment whose doctrees are outlines."""

    def __init__(self, env: BuildEnvironment) -> None:
        self._env = env

    def __getattr__(self, name: str) -> Any:
        return getattr(self._env, name)

    def get_doctree(self, docname: str) -> Outline:
        return get_domain(self._env).get_records(_OutlineRecord, docname)[0].outline


class _StandardDomain(StandardDomain):
    def resolve_xref(self, env: BuildEnvironment, *args: Any, **kwargs: Any) -> Any:
        outlines = cast(BuildEnvironment, _OutlineEnvironment(env))
        return super().resolve_xref(outlines, *args, **kwargs)


def _copy_outline(parent: nodes.Element) -> Iterator[nodes.Element]:
    """Yield childless copies of the nodes that Sphinx numbers, refers to or finds a caption in."""
    for node in parent.children:
        if isinstance(node, nodes.title | nodes.caption):
            yield type(node)("", node.astext())
        elif isinstance(node, nodes.Element):
            if node["ids"] or isinstance(node, addnodes.toctree) or parent.get("literal_block"):
                copy = type(node)()
                copy.attributes = dict(node.attributes)
                copy.extend(_copy_outline(node))
                yield copy
            else:
                yield from _copy_outline(node)


def _record_outline(app: Sphinx, doctree: nodes.document) -> None:
    get_domain(app.env).add_record(_OutlineRecord(Outline("", *_copy_outline(doctree))))


def _use_outlines(app: Sphinx, env: BuildEnvironment) -> list[str]:
    vars(env)["get_doctree"] = _OutlineEnvironment(env).get_doctree
    return []


def _use_doctrees(app: Sphinx, env: BuildEnvironment) -> list[str]:
    del vars(env)["get_doctree"]
    return []


def register(app: Sphinx) -> None:
    app.add_domain(_StandardDomain, override=True)
    app.connect("doctree-read", _record_outline, priority=950)
    # Sphinx assigns the numbers at priority 500.
    app.connect("env-get-updated", _use_outlines, priority=499)
    app.connect("env-get-updated", _use_doctrees, priority=501)
