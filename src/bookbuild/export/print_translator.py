"""Renders a page's nodes for paper: problems without their answers, and the answers apart."""

import os
from collections.abc import Iterable, Iterator
from html import escape
from typing import Any
from urllib.parse import quote, urljoin

import segno
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.writers.html5 import HTML5Translator

from bookbuild.content import answers
from bookbuild.content.drills import drill_variant
from bookbuild.content.messages import _
from bookbuild.content.nodes import find_ancestor, question_answer, solution
from bookbuild.export.print_code import unfold_cells
from bookbuild.pipeline.context import get_context


def get_print_anchor(docname: str, anchor: str = "") -> str:
    return f"{docname.replace('/', '.')}.{anchor}"


def format_page_number(anchor: str, template: str) -> str:
    """Return a link whose text, `template`, gets the page number of `anchor` when it is printed."""
    text = escape(template) % '<span class="page-number">000</span>'
    return f'<a href="#{escape(anchor)}">{text}</a>'


class PrintVisitors(HTML5Translator):
    """Overrides the site's visitors where print differs."""

    def starttag(self, node: nodes.Element, *arguments: Any, **attributes: Any) -> str:
        """Make ids and links unique in the joined document, and record the source location."""
        docname = self.builder.current_docname
        if "href" in attributes:
            url = urljoin(f"{docname}.html", attributes["href"])
            path, _, fragment = url.partition("#")
            is_page = ":" not in url and path.endswith(".html")
            anchor = get_print_anchor(path.removesuffix(".html"), fragment)
            attributes["href"] = f"#{anchor}" if is_page else url
        if node.source and node.line:
            path = os.path.relpath(self.builder.srcdir / node.source, self.builder.srcdir)
            attributes["data-location"] = f"{path}:{node.line}"
        ids, node["ids"] = node["ids"], []
        attributes["ids"] = [get_print_anchor(docname, i) for i in ids + attributes.get("ids", [])]
        try:
            return str(super().starttag(node, *arguments, **attributes))
        finally:
            node["ids"] = ids

    def add_permalink_ref(self, node: nodes.Element, title: str) -> None:
        pass

    def visit_solution(self, node: nodes.Element) -> None:
        raise nodes.SkipNode

    visit_question_answer = visit_hints = visit_choice_feedback = visit_mistake = visit_solution

    def visit_answer(self, node: nodes.Element) -> None:
        """Print the label, which can be the only statement of what the part asks for."""
        self._open_element(node, "p", "answer-blank")

    def visit_answer_label(self, node: nodes.Element) -> None:
        instruction = self.encode(answers.format_instruction(node.parent))
        self._append_on_departure(node, f" <small>({instruction})</small>")

    def visit_choices(self, node: nodes.Element) -> None:
        if node["multiple"]:
            self.body.append(f"<p>{_('Select every correct choice.')}</p>")
        self._open_element(node, "ol", "printed-choices")

    def visit_choice(self, node: nodes.Element) -> None:
        self._open_element(node, "li")

    def visit_choice_label(self, node: nodes.Element) -> None:
        self._open_element(node, "span")

    def visit_drill(self, node: nodes.Element) -> None:
        self._open_element(node, "div")

    def visit_drill_variant(self, node: nodes.Element) -> None:
        if not node["is_first"]:
            raise nodes.SkipNode
        self._open_element(node, "div")

    def visit_details(self, node: nodes.Element) -> None:
        self._open_element(node, "details", "box optional", open="")

    def visit_term_reference(self, node: nodes.Element) -> None:
        self._open_element(node, "span")

    def visit_lab(self, node: nodes.Element) -> None:
        note = _("The sliders move in the web edition.")
        if site_url := get_context(self.builder.app).config.site_url:
            url = f"{site_url}{quote(self.builder.current_docname)}.html#{node['name']}"
            code = segno.make_qr(url, error="m").svg_inline(omitsize=True)
            note = f'<a href="{escape(url)}">{code}</a>{note}'
        self._open_element(node, "div", "printed-lab")
        self._append_on_departure(node, f'<div class="lab-note">{note}</div>')
        super().visit_lab(node)  # type: ignore[misc]

    # The site's translator, which this layer cannot import, provides these two.
    def _open_element(self, *arguments: Any, **attributes: str) -> None:
        self.open_element(*arguments, **attributes)  # type: ignore[attr-defined]

    def _append_on_departure(self, node: nodes.Element, markup: str) -> None:
        self.append_on_departure(node, markup)  # type: ignore[attr-defined]


class PageRenderer:
    """Renders nodes of `doctree`, the resolved page, as HTML for `pdf_printer`."""

    def __init__(self, app: Sphinx, docname: str) -> None:
        builder = app.builder
        assert isinstance(builder, StandaloneHTMLBuilder)
        self.docname, self._builder = docname, builder
        self.doctree = app.env.get_and_resolve_doctree(docname, builder)
        self.doctree.settings = builder.docsettings
        builder.post_process_images(self.doctree)
        unfold_cells(self.doctree, get_context(app).book.pages[docname])
        bases = (PrintVisitors, builder.get_translator_class())
        self._translator = type("PrintTranslator", bases, {})(self.doctree, builder)

    def render(self, children: Iterable[nodes.Node]) -> str:
        """Return `children` without any answer, hint or solution, and with one variant a drill."""
        builder, body = self._builder, self._translator.body
        builder.current_docname = self.docname
        builder.imgpath, builder.dlpath = "_images", "_downloads"
        builder.secnumbers = builder.env.toc_secnumbers.get(self.docname, {})
        builder.fignumbers = builder.env.toc_fignumbers.get(self.docname, {})
        body.clear()
        for node in children:
            node.walkabout(self._translator)
        return "".join(body)

    def render_hints(self, box: nodes.Element) -> str:
        """Return the hints in `box` as a list, or "" if it has none."""
        steps = [self.render(step.children) for step in find_printed(box, answers.hint_step)]
        return "".join(["<ol>", *(f"<li>{step}</li>" for step in steps), "</ol>"]) if steps else ""

    def render_key(self, box: nodes.Element) -> str:
        """Return the answers, then the solution, of an exercise, a question or a variant."""
        parts = []
        for node in find_printed(box, nodes.Element):
            if isinstance(node, answers.answer):
                parts.append(self._render_answer(node))
            elif isinstance(node, answers.choices):
                parts.append(self._render_choices(node))
            elif isinstance(node, solution | question_answer):
                parts.append(self.render(node.children))
        return "".join(parts)

    def _render_answer(self, node: answers.answer) -> str:
        expected = node["expected"]
        is_latex = any(character in expected for character in "\\^{")
        value = nodes.math("", expected) if is_latex else nodes.Text(expected.replace("-", "−"))
        label = self.render(node.label.children)
        return f'<p class="key">{label}: <strong>{self.render([value])}</strong></p>'

    def _render_choices(self, node: answers.choices) -> str:
        items = list(node.findall(answers.choice_feedback))
        numbers = ", ".join(f"({i.parent['number']})" for i in items if i.parent["correct"])
        reasons = "".join(f"<li>{self.render(item.children)}</li>" for item in items)
        return (
            f'<p class="key">{_("Answer")}: <strong>{numbers}</strong></p>'
            f'<ol class="printed-choices">{reasons}</ol>'
        )


def find_printed[T: nodes.Element](box: nodes.Element, node_type: type[T]) -> Iterator[T]:
    """Yield the nodes in `box`, except those of a drill's later variants inside it."""
    for node in box.findall(node_type):
        variant = find_ancestor(node, drill_variant)
        if variant is None or variant is box or variant["is_first"]:
            yield node
