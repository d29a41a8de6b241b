"""HTML for a lab's controls, and the files that the browser loads when the lab becomes visible."""

import json
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.osutil import relative_uri

from bookbuild.content.messages import _
from bookbuild.content.nodes import lab
from bookbuild.core.hashing import hash_values
from bookbuild.html.base import ElementWriter

_DIRECTORY = "_labs"


class LabVisitors(ElementWriter):
    def visit_lab(self, node: nodes.Element) -> None:
        page_uri = self.builder.get_target_uri(self.builder.current_docname)
        files = relative_uri(page_uri, node["file_stem"])
        label = _("Figure with sliders")
        scene = node["payload"]["scene"]
        style = f"--aspect-ratio:{scene['width'] / scene['height']:.3f}"
        attributes = {"role": "group", "aria_label": label, "data_files": files, "style": style}
        self.open_element(node, "div", "lab", **attributes)
        readouts = "".join(
            f'<div class="lab-row">{self.format_element("span", "", label)} '
            f"{self.format_element('span', 'lab-value', text)}</div>"
            for label, text in node["payload"]["readouts"].items()
        )
        sliders = [
            self._format_slider(f"{node['name']}-slider-{index}", **slider)
            for index, slider in enumerate(node["payload"]["sliders"])
        ]
        self.append_on_departure(
            node, f'<div class="lab-readouts" role="status">{readouts}</div>{"".join(sliders)}'
        )
        self.open_element(node, "div", "lab-stage")

    def _format_slider(self, name: str, label: str, texts: list[str], start: int) -> str:
        caption = self.format_element("label", "", label, **{"for": name})
        value = self.format_element("span", "lab-value", texts[start], aria_hidden="true")
        control = self.format_element(
            "input",
            id=name,
            type="range",
            max=str(len(texts) - 1),
            value=str(start),
            autocomplete="off",
            aria_valuetext=texts[start],
            data_texts=json.dumps(texts, ensure_ascii=False),
        )
        return (
            f'<div class="lab-slider"><div class="lab-row">{caption} {value}</div>{control}</div>'
        )


def _get_file_stem(docname: str, node: nodes.Element) -> str:
    """Name the files by content, so that a browser never pairs new controls with cached frames."""
    return f"{_DIRECTORY}/{docname}.{hash_values(node['payload'], node['svg'])[:12]}"


def _write_files(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    prefix = Path(app.outdir, _DIRECTORY, docname)
    for stale in prefix.parent.glob("*.*.*"):
        if stale.name.rsplit(".", 2)[0] == prefix.name:
            stale.unlink()
    for node in doctree.findall(lab):
        node["file_stem"] = _get_file_stem(docname, node)
        stem, payload = Path(app.outdir, node["file_stem"]), node["payload"]
        stem.parent.mkdir(parents=True, exist_ok=True)
        # A script, because a page opened from file:// may not fetch JSON.
        data = json.dumps(payload["scene"], separators=(",", ":"))
        script = f"document.currentScript.data = {data};\n"
        Path(f"{stem}.js").write_text(script, encoding="utf-8")
        # The moving marks' groups hold shared definitions, so they are hidden and not removed.
        style = f'<style>[id^="{payload["moving_id_prefix"]}"] {{ display: none }}</style>'
        Path(f"{stem}.svg").write_text(
            f"{node['svg'].rpartition('</svg>')[0]}{style}</svg>", "utf-8"
        )


def _add_script(app: Sphinx, *arguments: object) -> None:
    if isinstance(doctree := arguments[-1], nodes.document) and doctree.next_node(lab):
        app.add_js_file("bundles/labs.js", loading_method="defer")


def register(app: Sphinx) -> None:
    app.connect("doctree-resolved", _write_files)
    app.connect("html-page-context", _add_script)
    app.add_css_file("labs.css", priority=710)
