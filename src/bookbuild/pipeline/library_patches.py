"""Faster equivalents of library functions that dominate a build's profile."""

import importlib.metadata
import sys
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import yaml
from docutils import nodes
from sphinx.application import Sphinx

_ENTRY_POINT_USERS = ("pybtex.plugin", "sphinxcontrib.bibtex.plugin")
_find_library_nodes = nodes.Node.findall
_get_entry_points = cache(importlib.metadata.entry_points)


def find_nodes(
    self: nodes.Node,
    condition: type | Callable[[nodes.Node], bool] | None = None,
    include_self: bool = True,
    descend: bool = True,
    siblings: bool = False,
    ascend: bool = False,
) -> Iterator[nodes.Node]:
    """`Node.findall` without a generator for each node. A page is traversed about 80 times.

    It iterates over the live lists of children, so a caller that edits the tree sees the same.
    """
    if not descend or siblings or ascend:
        yield from _find_library_nodes(self, condition, include_self, descend, siblings, ascend)
        return
    node_type = condition if isinstance(condition, type) else object
    predicate = None if node_type is condition else condition
    stack = [iter([self] if include_self else self.children)]
    while stack:
        for node in stack[-1]:
            if isinstance(node, node_type) and (predicate is None or predicate(node)):
                yield node
            if node.children:
                stack.append(iter(node.children))
                break
        else:
            stack.pop()


def _cache_entry_points(app: Sphinx, settings: Any) -> None:
    """These modules would read every installed distribution's metadata for each citation."""
    for name in sys.modules.keys() & _ENTRY_POINT_USERS:
        vars(sys.modules[name])["entry_points"] = _get_entry_points


def register(app: Sphinx) -> None:
    vars(yaml)["SafeLoader"] = yaml.CSafeLoader  # each build reads _toc.yml twice
    nodes.Node.findall = find_nodes  # type: ignore[method-assign,assignment]
    app.connect("config-inited", _cache_entry_points, priority=0)
