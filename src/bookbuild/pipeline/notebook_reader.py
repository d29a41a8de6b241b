"""Gives MyST-NB each page as a notebook whose outputs are already filled in."""

import json
import re
from typing import Any

from nbformat import NotebookNode, from_dict
from sphinx.application import Sphinx

from bookbuild.core.mime_types import LAB_MIME_TYPE
from bookbuild.parsing.page import Cell
from bookbuild.pipeline.context import get_context

KERNEL_METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python", "pygments_lexer": "python"},
}
_ONE_FORMULA = re.compile(r"(\$\$?)(?:\\text\{[^{}]*\}|\\.|[^$\\])*\1", re.DOTALL)


def replace_source(app: Sphinx, docname: str, source: list[str]) -> None:
    """Replace the file's text with the page that was checked, even if the file changed since."""
    book = get_context(app).book
    page = book.pages[docname]
    outputs = book.get_result(page).outputs
    cells: list[dict[str, Any]] = []
    source_map = []
    for segment in page.iter_segments():
        if isinstance(segment, Cell):
            start, index = segment.start, page.cells.index(segment)
            cell = _create_code_cell(segment, index, outputs[index] if outputs else [])
        else:
            start, text = segment
            cell = {"cell_type": "markdown", "source": text, "metadata": {}}
        cells.append({"id": f"cell-{len(cells)}", **cell})
        source_map.append(start - 1)  # MyST-NB and MyST each add one
    # `orphan` disables Sphinx's warning about an unlisted page, which the lifecycle reports.
    metadata = page.metadata | KERNEL_METADATA | {"source_map": source_map, "orphan": True}
    notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": cells}
    source[0] = json.dumps(notebook, default=str)


def read_notebook(text: str) -> NotebookNode:
    """MyST-NB's reader for the text that `replace_source` produced."""
    notebook: NotebookNode = from_dict(json.loads(text))
    return notebook


def _create_code_cell(cell: Cell, index: int, outputs: list[dict[str, Any]]) -> dict[str, Any]:
    options = cell.options
    tags, rendering = options["tags"], {}
    if "figure" in options:
        tags = sorted({*tags, "hide-input"})
        figure = {"name": options["figure"], "caption": options["caption"]}
        rendering = {"figure": figure, "image": {"alt": options["alt"]}}
    return {
        "cell_type": "code",
        "source": cell.code,
        "metadata": {"tags": tags, "mystnb": rendering, "index": index},
        "execution_count": None,
        "outputs": [*map(_prepare_output, outputs)],
    }


def _prepare_output(output: dict[str, Any]) -> dict[str, Any]:
    if "data" not in output:
        return output
    data = {kind: value for kind, value in output["data"].items() if kind != LAB_MIME_TYPE}
    # MyST-NB reads text/latex as one formula; Jupyter reads prose with formulas between dollars.
    if "$" in (latex := data.get("text/latex", "")) and not _ONE_FORMULA.fullmatch(latex.strip()):
        data["text/markdown"] = data.pop("text/latex")
    return output | {"data": data}
