"""Removes the first pass's markers, and checks included files, which that pass does not read."""

from pathlib import Path
from typing import Any

from docutils import nodes
from docutils.utils import get_source_line
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.util import logging

from bookbuild.parsing.markers import strip_markers
from bookbuild.parsing.source_map import ANNOTATION
from bookbuild.parsing.unchecked_numbers import find_numbers

logger = logging.getLogger(__name__)


class MarkerRemovalTransform(SphinxTransform):
    default_priority = 100

    def apply(self, **kwargs: Any) -> None:
        for node in list(self.document.findall()):
            if isinstance(node, nodes.Text):
                if (text := strip_markers(node)) != node:
                    node.parent.replace(node, nodes.Text(text))
            elif isinstance(node, nodes.Element):
                for name in ("alt", "title"):
                    if isinstance(node.get(name), str):
                        node[name] = strip_markers(node[name])


def _record_included_path(app: Sphinx, path: Path, docname: str, content: list[str]) -> None:
    app.env.temp_data.setdefault("included_paths", set()).add((app.srcdir / path).resolve())


def _check_included_text(app: Sphinx, doctree: nodes.document) -> None:
    if not (paths := app.env.temp_data.get("included_paths")):
        return
    for node in doctree.findall(lambda node: isinstance(node, nodes.Text | nodes.image)):
        source = get_source_line(node.parent)[0]
        is_code = isinstance(node.parent, nodes.literal | nodes.literal_block | nodes.comment)
        if is_code or not source or Path(source).resolve() not in paths:
            continue
        text, is_math = node.astext(), isinstance(node.parent, nodes.math | nodes.math_block)
        numbers = [number for _, number in find_numbers(text, is_math=is_math)]
        if unchecked := ANNOTATION.search(text) or numbers:
            logger.warning(
                f"{unchecked[0]} cannot be checked in an included file; move it to the page",
                type="bookbuild",
                subtype="unchecked_number",
                location=node.parent,
            )


def register(app: Sphinx) -> None:
    app.add_transform(MarkerRemovalTransform)
    app.connect("include-read", _record_included_path)
    app.connect("doctree-read", _check_included_text)
