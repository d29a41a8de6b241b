"""Replaces MyST-NB's generic containers with `code_cell` and `lab` nodes."""

import json

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.util import logging

from bookbuild.content.nodes import (
    cell_output,
    cell_source,
    code_cell,
    find_children,
    get_descendant,
    lab,
    question,
)
from bookbuild.core.mime_types import LAB_MIME_TYPE, LAB_PAYLOAD_VERSION
from bookbuild.pipeline.context import get_context

logger = logging.getLogger(__name__)

_PART_TYPES = {"cell_code_source": cell_source, "cell_code_output": cell_output}
_FOLDS = {"input+output": "all"}


class CreateCodeCells(SphinxTransform):
    default_priority = 90

    def apply(self, **kwargs: object) -> None:
        for container in list(self.document.findall(nodes.container)):
            if container.get("nb_element") != "cell_code":
                continue
            children = find_children(container, nodes.container)
            parts = [_PART_TYPES[child["nb_element"]]("", *child.children) for child in children]
            fold, index = container.get("hide_mode", ""), container["cell_metadata"]["index"]
            cell = code_cell("", *parts, index=index, fold=_FOLDS.get(fold, fold))
            cell.source, cell.line = container.source, container.line
            container.parent.replace(container, cell)
            if figure := cell.next_node(nodes.figure):
                self._add_lab(figure, index)

    def _add_lab(self, figure: nodes.figure, cell_index: int) -> None:
        book = get_context(self.app).book
        for output in book.get_result(book.pages[self.env.docname]).outputs[cell_index]:
            if LAB_MIME_TYPE not in (bundle := output.get("data", {})):
                continue
            payload = json.loads(bundle[LAB_MIME_TYPE])
            if (version := payload.get("version")) != LAB_PAYLOAD_VERSION:
                message = f"the lab's payload has version {version}, not {LAB_PAYLOAD_VERSION}"
                logger.warning(message, type="bookbuild", subtype="lab", location=figure)
                return
            image = get_descendant(figure, nodes.container)
            node = lab(name=figure["ids"][0], payload=payload, svg=bundle["image/svg+xml"])
            figure.replace(image, node)
            node += image


def _check_lab_questions(app: Sphinx, doctree: nodes.document) -> None:
    for cell in doctree.findall(code_cell):
        if cell.next_node(lab) and not cell.next_node(question, descend=False, siblings=True):
            message = "a lab needs a {question} after it, in the same section"
            logger.warning(message, type="bookbuild", subtype="lab", location=cell)


def register(app: Sphinx) -> None:
    app.connect("doctree-read", _check_lab_questions)
    app.add_transform(CreateCodeCells)
