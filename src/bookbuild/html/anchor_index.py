"""Writes the page of each anchor, so that a link follows a section that moved to another page."""

import json
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

from bookbuild.content.domain import get_domain


def _write_anchor_index(app: Sphinx) -> None:
    env = app.env
    targets = {*env.domains["std"].anonlabels.values()}
    targets |= {
        (docname, nodes.make_id(f"equation-{label}"))
        for label, (docname, _) in env.domaindata["math"]["objects"].items()
    }
    targets |= {
        (docname, reference["anchorname"].removeprefix("#"))
        for docname, toc in env.tocs.items()
        for reference in toc.findall(nodes.reference)
    }
    anchors: dict[str, list[str]] = {}
    for docname, anchor in sorted(targets):
        if anchor and docname not in get_domain(env).omitted_docnames:
            anchors.setdefault(app.builder.get_target_uri(docname), []).append(anchor)
    data = json.dumps(anchors, ensure_ascii=False, separators=(",", ":"))
    Path(app.outdir, "_static", "anchors.js").write_text(
        f"document.currentScript.data = {data};\n", encoding="utf-8"
    )


def register(app: Sphinx) -> None:
    app.connect("book-checked", _write_anchor_index)
