"""Layer 4: the search index, in place of Sphinx's own. See docs/search.md."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder

from bookbuild.content.messages import _
from bookbuild.content.terms import get_glossary
from bookbuild.search.indexer import Indexer
from bookbuild.search.passages import assign_fold_ids


def _collect_pages(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    yield "search", {"title": _("Search"), "glossary": get_glossary(app.env).docname}, "search.html"


def _add_search_script(
    app: Sphinx, page: str, template: str, context: dict[str, Any], tree: object
) -> None:
    if template == "search.html":
        app.add_js_file("bundles/search.js", loading_method="defer")


def _start_indexing(app: Sphinx) -> None:
    assert isinstance(app.builder, StandaloneHTMLBuilder)
    app.builder.search = False
    indexer = Indexer(Path(app.outdir, "_search", "index.json"), Path(app.doctreedir, "_search"))

    def add_page(app: Sphinx, doctree: nodes.document, docname: str) -> None:
        assign_fold_ids(doctree)
        indexer.add_page(app.env, docname, doctree)

    def write_index(app: Sphinx, error: Exception | None) -> None:
        if error is None and indexer.has_new_pages:
            indexer.write_index(app.env)

    app.connect("doctree-resolved", add_page, priority=800)
    app.connect("build-finished", write_index)


def register(app: Sphinx) -> None:
    app.add_js_file("bundles/folds.js", loading_method="defer")
    app.connect("builder-inited", _start_indexing)
    app.connect("html-collect-pages", _collect_pages)
    app.connect("html-page-context", _add_search_script)
