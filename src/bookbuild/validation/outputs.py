"""Checks that each cell's output can be published in every format."""

import re
from collections.abc import Iterator
from typing import Any

from bookbuild.core.diagnostics import Diagnostic
from bookbuild.parsing.page import Page

_SCRIPT_MIME_TYPES = {"application/javascript", "application/vnd.jupyter.widget-view+json"}
_ACTIVE_HTML = re.compile(r"<(?:script|iframe|link|video|audio)\b", re.IGNORECASE)


def check_outputs(page: Page, outputs: list[list[dict[str, Any]]]) -> Iterator[Diagnostic]:
    for cell, cell_outputs in zip(page.cells, outputs, strict=False):
        bundles = [output["data"] for output in cell_outputs if "data" in output]
        image_count = sum(any(kind.startswith("image/") for kind in data) for data in bundles)
        if any(map(_is_interactive, bundles)):
            message = (
                "widgets, animations and scripts cannot be checked or printed; "
                "show a static figure, a table or a lab"
            )
        elif "figure" in cell.options and (image_count, len(bundles)) != (1, 1):
            message = "a figure's cell must show one picture and no value; end it with plt.show()"
        elif image_count and "figure" not in cell.options:
            message = "a cell that draws needs the options :figure:, :caption: and :alt:"
        else:
            continue
        yield Diagnostic(page.path, cell.start + 1, message)


def _is_interactive(bundle: dict[str, Any]) -> bool:
    has_active_html = _ACTIVE_HTML.search(bundle.get("text/html", ""))
    return bool(_SCRIPT_MIME_TYPES & bundle.keys() or has_active_html)
