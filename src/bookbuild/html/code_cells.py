"""HTML for cells, their figures and source listings."""

import re
from pathlib import Path
from typing import Any

from docutils import nodes

from bookbuild.content.messages import _
from bookbuild.content.nodes import cell_output, cell_source, find_ancestor, find_children
from bookbuild.html.editable_cells import EditableCellVisitors

_ALIGNED_TEXT = re.compile(r"  |\t|^ ", re.MULTILINE)
_VIEW_BOX = re.compile(rb'viewBox="0 0 ([\d.]+) ([\d.]+)"')
_PIXELS_PER_POINT = 4 / 3


class CodeCellVisitors(EditableCellVisitors):
    def visit_code_cell(self, node: nodes.Element) -> None:
        self.open_cell(node)
        if node["fold"] == "all":
            self.open_details(node, "code-fold", _("Show the code and its output"))
        elif node["fold"] == "input":  # the folded code goes below the output
            for child in [*find_children(node, cell_output), *find_children(node, cell_source)]:
                child.walkabout(self)
            raise nodes.SkipChildren

    def visit_cell_source(self, node: nodes.Element) -> None:
        if node.parent["fold"] == "input":
            is_figure = node.parent.next_node(nodes.figure) is not None
            summary = _("Code for this figure") if is_figure else _("Show the code")
            self.open_details(node, "code-fold", summary)
        self.open_element(node, "div", "cell_input")

    def visit_cell_output(self, node: nodes.Element) -> None:
        if node.parent["fold"] == "output":
            self.open_details(node, "code-fold", _("Show the output"))
        self.open_element(node, "div", "cell_output")

    def visit_source_listing(self, node: nodes.Element) -> None:
        self.open_element(node, "div", "source")
        caption = f"{_('Source code')} · {node['module'].replace('.', '/')}.py"
        self.body.append(self.format_element("p", "source-name", caption))

    def visit_literal_block(self, node: nodes.Element) -> None:
        # Printed sentences may wrap on a phone; columns and arrays must keep their alignment.
        if find_ancestor(node, cell_output) and not _ALIGNED_TEXT.search(node.astext()):
            node["classes"].append("sentences")
        super().visit_literal_block(node)

    def emptytag(self, node: nodes.Element, tagname: str, *args: Any, **attributes: Any) -> str:
        """Load each image lazily, into a box that already has its aspect ratio."""
        if isinstance(node, nodes.image):
            attributes["loading"] = "lazy"
            path = Path(self.builder.srcdir, node["candidates"].get("*", ""))
            svg = path.read_bytes() if path.suffix == ".svg" and path.is_file() else b""
            # The dark theme inverts lightness, which would turn a picture into its negative.
            if svg and b"<image" not in svg:
                node["classes"].append("line-art")
            if box := _VIEW_BOX.search(svg):
                size = [round(float(points) * _PIXELS_PER_POINT) for points in box.groups()]
                attributes |= dict(zip(("width", "height"), size, strict=True))
        return str(super().emptytag(node, tagname, *args, **attributes))
