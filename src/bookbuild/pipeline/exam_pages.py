"""What a build for an exam adds to the book: private pages, and more variants of some drills."""

import re
from collections.abc import Mapping
from dataclasses import replace

from sphinx.config import Config
from sphinx_external_toc.api import Document, FileItem, TocTree

from bookbuild.core.config import PRIVATE_DIRECTORY, VariantRequest
from bookbuild.parsing.page import Page

_LABEL = re.compile(r"^:label: *(\S+)", re.MULTILINE)


def is_private_page(docname: str) -> bool:
    return docname.startswith(f"{PRIVATE_DIRECTORY}/")


def find_drill_labels(page: Page) -> dict[int, str]:
    """Return the label of each drill of `page`, by the `start` of its block."""
    drills = (block for block in page.blocks if block.name == "drill")
    return {block.start: match[1] for block in drills if (match := _LABEL.search(block.content))}


def apply_variant_requests(page: Page, requests: Mapping[str, VariantRequest]) -> Page:
    labels = find_drill_labels(page)
    arguments = {start: tuple(requests.get(label, ())) for start, label in labels.items()}
    blocks = [replace(block, arguments=arguments.get(block.start, ())) for block in page.blocks]
    return replace(page, blocks=blocks)


def append_private_pages(settings: Config, docnames: list[str]) -> None:
    """Append the private pages to the table of contents, which numbers their figures."""
    site_map = settings.external_site_map
    if items := [FileItem(docname) for docname in docnames if is_private_page(docname)]:
        site_map.root.subtrees.append(TocTree(list(items)))
        site_map.update({item: Document(item) for item in items})
