"""HTML for editable cells and coding exercises, and the files that load on their first run."""

import json
import shutil
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.osutil import relative_uri

from bookbuild.content.code_exercises import code_exercise
from bookbuild.content.messages import _
from bookbuild.content.nodes import api_example, cell_source, code_cell, get_descendant
from bookbuild.content.notebook_links import NOTEBOOK_DIRECTORY, get_colab_url, get_notebook_name
from bookbuild.core.hashing import hash_values
from bookbuild.html.base import ElementWriter
from bookbuild.html.bundler import get_bundle_version
from bookbuild.html.python_distribution import write_distribution
from bookbuild.pipeline.context import get_context
lazy from bookbuild.kernel.cell_inputs import InputRecorder, NotPortableError

CONTEXT_DIRECTORY = "_inputs"
_DISTRIBUTION_NAMES = {"sklearn": "scikit-learn", "scipy": "SciPy", "matplotlib": "Matplotlib"}


class EditableCellVisitors(ElementWriter):
    def visit_code_exercise(self, node: nodes.Element) -> None:
        attributes = {"data_part": node["part"], "data_fingerprint": node["fingerprint"]}
        key = _hash_context(node["context"])
        self.open_element(node, "div", "code-exercise", data_context=key, **attributes)

    def open_cell(self, node: nodes.Element) -> None:
        """Open the element of a `code_cell`. If it is not editable, end it with the reason."""
        if key := node.get("context_key"):
            attributes = {"data_context": key, "data_label": node["label"], "data_part": "code"}
            self.open_element(node, "div", "cell", **attributes)
            return
        self.open_element(node, "div", "cell")
        if record := node.get("unavailable"):
            config, docname = get_context(self.builder.app).config, self.builder.current_docname
            path = f"{NOTEBOOK_DIRECTORY}/{get_notebook_name(config, docname, 'solved')}"
            link = {
                "href": relative_uri(self.builder.get_target_uri(docname), path),
                "download": "",
            }
            link = {"href": url} if (url := get_colab_url(config, docname)) else link
            anchor = self.format_element("a", "", _("Run it in the notebook"), **link)
            text = self.encode(_describe_reason(record))
            start = f'<p class="python-unavailable" data-detail="{self.attval(record["detail"])}">'
            self.append_on_departure(node, f"{start}{text} {anchor}</p>")


def _describe_reason(record: dict[str, str]) -> str:
    if record["reason"] == "library":
        library = _DISTRIBUTION_NAMES.get(record["library"], record["library"])
        return _("This cell needs {library}, which the browser lacks.").format(library=library)
    if record["reason"] == "size":
        return _("This cell's inputs are too large to run in the browser.")
    return _("This cell cannot run in the browser.")


def _hash_context(context: Mapping[str, Any]) -> str:
    return hash_values(context)[:12]


def _iter_cell_inputs(
    app: Sphinx, doctree: nodes.document, docname: str
) -> Iterator[tuple[code_cell, Mapping[str, Any]]]:
    book = get_context(app).book
    get_recorder = cache(lambda: InputRecorder(get_context(app).config, {}))  # it imports NumPy
    for node in doctree.findall(code_cell):
        if node["fold"] or not (source := node.next_node(cell_source)):
            continue
        if isinstance(node, api_example):
            with suppress(NotPortableError):  # no notebook holds an example, so none is offered
                yield node, {"inputs": get_recorder().capture_inputs([source.astext()])}
        elif records := book.get_result(book.pages[docname]).cell_inputs:
            yield node, records[node["index"]]


def _write_contexts(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Mark each unfolded cell as editable or not, and write what the page's code needs to run."""
    contexts = [node["context"] for node in doctree.findall(code_exercise)]
    occurrences: Counter[str] = Counter()
    for node, record in _iter_cell_inputs(app, doctree, docname):
        if "reason" in record:
            node["unavailable"] = record
        elif record:
            # The reader's edit is stored under the code's hash, so it follows a cell that moves.
            code = get_descendant(node, cell_source).astext()
            occurrences[code] += 1
            node["label"] = f"{docname}#{hash_values(code, occurrences[code])[:8]}"
            node["context_key"] = _hash_context(record)
            contexts.append(record)
    path = Path(app.outdir, CONTEXT_DIRECTORY, f"{docname}.json")
    path.unlink(missing_ok=True)
    if contexts:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps({_hash_context(c): c for c in contexts}), encoding="utf-8")
        doctree["contexts_version"] = hash_values(contexts)[:8]


def _add_script(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    if doctree is not None and (version := doctree.get("contexts_version")):
        url = context["pathto"](f"{CONTEXT_DIRECTORY}/{page}.json", True)
        attributes = {
            "data-contexts": f"{url}?v={version}",
            "data-version": get_bundle_version(app),
        }
        app.add_js_file("bundles/python.js", 500, "defer", **attributes)


def _write_runtime(app: Sphinx) -> None:
    """Write Python if any page needs it, and remove what an earlier build needed."""
    for directory, _subdirectories, _files in Path(app.outdir, CONTEXT_DIRECTORY).walk(
        top_down=False
    ):
        if not any(directory.iterdir()):
            directory.rmdir()
    output_directory = Path(app.outdir, "_static", "python")
    if Path(app.outdir, CONTEXT_DIRECTORY).exists():
        write_distribution(get_context(app).config, output_directory)
    else:
        shutil.rmtree(output_directory, ignore_errors=True)


def register(app: Sphinx) -> None:
    app.connect("doctree-resolved", _write_contexts)
    app.connect("html-page-context", _add_script)
    app.connect("book-checked", _write_runtime)
    app.add_css_file("python.css", priority=710)
