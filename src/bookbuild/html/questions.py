"""HTML for answer boxes, choices, hints, drills and progress, and the files that they load."""

import json
from itertools import product
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

from bookbuild.content.answers import (
    format_choice_verdict,
    format_hint_title,
    format_instruction,
    mistake,
)
from bookbuild.content.domain import get_domain
from bookbuild.content.exercises import ExerciseRecord
from bookbuild.content.graded_parts import GradedParts
from bookbuild.content.locations import format_node_number, format_section_number
from bookbuild.content.messages import _
from bookbuild.content.nodes import find_children
from bookbuild.html.base import ElementWriter

# A browser that restored a form by itself would race with the stored answer.
_FORM_ATTRIBUTES = {"autocomplete": "off"}
_FIELD_ATTRIBUTES = {"type": "text", "autocapitalize": "off", "spellcheck": "false"}


def _format_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


class QuestionVisitors(ElementWriter):
    def visit_answer(self, node: nodes.Element) -> None:
        mistakes = [item["targets"] for item in find_children(node, mistake)]
        key = {"targets": node["targets"], "mistakes": mistakes, "unit": node["unit"]}
        css_class = "answer array" if node["shape"] else "answer"
        data = {"data_answer": node["expected"], "data_key": _format_json(key)}
        self._open_part(node, "form", css_class, **data, **_FORM_ATTRIBUTES)
        self._append_submit_button(node)

    def visit_answer_label(self, node: nodes.Element) -> None:
        box = node.parent
        precision = " " + self.format_element("small", "precision", format_instruction(box))
        if not box["shape"]:
            self.open_element(node, "label")
            field = self.format_element("input", **_FIELD_ATTRIBUTES)
            self.append_on_departure(node, precision + field)
            return
        name = _("Component %d") if len(box["shape"]) == 1 else _("Row %d, column %d")
        fields = "".join(
            self.format_element("input", aria_label=name % position, **_FIELD_ATTRIBUTES)
            for position in product(*(range(1, size + 1) for size in box["shape"]))
        )
        kind = "vector" if len(box["shape"]) == 1 else "matrix"
        grid = (
            f'<div class="fields {kind}" style="--column-count:{box["shape"][-1]}">{fields}</div>'
        )
        self.open_element(node, "fieldset")
        self.append_on_departure(node, grid)
        self.open_element(node, "legend")
        self.append_on_departure(node, precision)

    def visit_mistake(self, node: nodes.Element) -> None:
        self.open_element(node, "template")

    def visit_choices(self, node: nodes.Element) -> None:
        css_class = "choices multiple" if node["multiple"] else "choices"
        self._open_part(node, "form", css_class, **_FORM_ATTRIBUTES)
        if node["multiple"]:
            self._append_submit_button(node)
            self.open_element(node, "fieldset")
            self.body.append(self.format_element("legend", "", _("Select every correct choice.")))
        else:
            self.open_element(node, "div", role="radiogroup", aria_label=_("Choices"))

    def visit_choice(self, node: nodes.Element) -> None:
        self.open_element(node, "div", "choice correct" if node["correct"] else "choice")

    def visit_choice_label(self, node: nodes.Element) -> None:
        group = node.parent.parent
        field_type = "checkbox" if group["multiple"] else "radio"
        # The title names a choice that is only a formula, for a screen reader that skips MathML.
        title = _("Choice %d") % node.parent["number"]
        self.open_element(node, "label")
        self.body.append(self.format_element("input", type=field_type, name="choice", title=title))
        self.open_element(node, "span")

    def visit_choice_feedback(self, node: nodes.Element) -> None:
        self.open_element(node, "div", aria_live="polite")
        self.open_element(node, "div", "why")
        self.body.append(self.format_element("p", "verdict", format_choice_verdict(node.parent)))

    def visit_hints(self, node: nodes.Element) -> None:
        self.open_element(node, "div", "hints")

    def visit_hint_step(self, node: nodes.Element) -> None:
        self.open_details(node, "hint", format_hint_title(node))

    def visit_drill(self, node: nodes.Element) -> None:
        self._open_part(node, "div", "drill")
        button = self.format_element("button", "next-variant", _("Another problem"), type="button")
        counter = self.format_element("span", "variant-counter")
        self.append_on_departure(node, f'<p class="drill-controls">{button}{counter}</p>')

    def visit_drill_variant(self, node: nodes.Element) -> None:
        if not node["is_first"]:
            self.open_element(node, "template")
        self.open_element(node, "div", "variant", data_seed=str(node["seed"]), tabindex="-1")

    def visit_progress_report(self, node: nodes.Element) -> None:
        self.open_element(node, "div")
        self.body.append(self.format_element("div", "progress-report"))
        self.open_element(node, "div", "progress-controls")
        self.body += [
            self.format_element("h2", "", _("Move or delete your records")),
            self.format_element("button", "export", _("Export"), type="button"),
            self.format_element("button", "import", _("Import"), type="button"),
            self.format_element("button", "reset", _("Delete all"), type="button"),
            self.format_element("input", type="file", accept=".json", hidden=""),
            self.format_element("output"),
        ]

    def visit_continue_reading(self, node: nodes.Element) -> None:
        self.open_element(node, "p", "continue-reading")

    def _open_part(self, node: nodes.Element, tag: str, css_class: str, **attributes: str) -> None:
        if "part" in node.attributes:
            attributes |= {"data_part": node["part"], "data_fingerprint": node["fingerprint"]}
        self.open_element(node, tag, css_class, **attributes)

    def _append_submit_button(self, node: nodes.Element) -> None:
        button = self.format_element("button", "", _("Check"))
        self.append_on_departure(node, button + self.format_element("output"))


def _write_exercise_index(app: Sphinx) -> None:
    """Write the graded exercises by lesson, which html/scripts/exercise-index.js loads."""
    env, domain = app.env, get_domain(app.env)
    fingerprints = {
        parts.label: parts.fingerprints for _docname, parts in domain.iter_records(GradedParts)
    }
    exercises: dict[str, list[object]] = {}
    for docname, record in domain.iter_records(ExerciseRecord):
        if parts := fingerprints.get(record.label):
            title = f"{format_node_number(env, docname, 'exercise', record.anchor)} {record.title}"
            entry = {"label": record.anchor, "title": title, "parts": parts}
            exercises.setdefault(docname, []).append(entry)
    lessons = [
        {
            "path": app.builder.get_target_uri(docname),
            "title": f"{format_section_number(env, docname)} {env.titles[docname].astext()}",
            "exercises": entries,
        }
        for docname, entries in exercises.items()
    ]
    path = Path(app.outdir, "_static", "exercise-index.js")
    path.write_text(f"window.bookbuildExerciseIndex={_format_json(lessons)};\n", encoding="utf-8")


def register(app: Sphinx) -> None:
    app.add_css_file("questions.css", priority=710)
    app.add_js_file("bundles/questions.js", loading_method="defer")
    app.connect("book-checked", _write_exercise_index)
