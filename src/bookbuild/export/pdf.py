"""Prints the PDF on request, and links it from every page."""

import os
import shutil
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.util import logging

from bookbuild.content.messages import _
from bookbuild.pipeline.context import get_context

# A build of the site does not need these.
lazy from bookbuild.export.pdf_printer import PrintError
lazy from bookbuild.export.pdf_renderer import print_book

logger = logging.getLogger(__name__)

_FILE_NAME = "book.pdf"


def _add_link(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: object) -> None:
    if get_context(app).config.pdf:
        link = (_("Whole book as PDF"), context["pathto"](_FILE_NAME, True))
        context.setdefault("page_downloads", []).append(link)


def _write_pdf(app: Sphinx) -> None:
    if (context := get_context(app)).config.pdf:
        print("Printing the PDF.", flush=True)
        try:
            print_book(app, path := Path(app.outdir, _FILE_NAME))
        except PrintError as error:
            for location, message in error.errors:
                logger.warning(message, type="bookbuild", subtype="print", location=location)
            return
        # The next build of the site alone removes the site's copy.
        copy = shutil.copy(path, context.staging.published_directory.with_name(_FILE_NAME))
        print(f"Wrote {os.path.relpath(copy, app.srcdir)}.")


def register(app: Sphinx) -> None:
    app.connect("html-page-context", _add_link, priority=600)
    app.connect("book-checked", _write_pdf)
