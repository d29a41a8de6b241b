"""HTML for running text, tables' notes, permalinks and the glossary."""

import re

from docutils import nodes

from bookbuild.content.messages import _
from bookbuild.html.base import ElementWriter
from bookbuild.parsing.assertions import CHECKED_TABLE

# `word-break: keep-all` still breaks between one of these and the particle that follows it.
_CLOSERS = ")]%’”』」"
_CLOSER_BEFORE_HANGUL = re.compile(rf"([{re.escape(_CLOSERS)}])(?=[가-힣])")
_HANGUL = re.compile("[가-힣]+")
_FORMULA_END = "</math></span>"


class TextVisitors(ElementWriter):
    def visit_Text(self, node: nodes.Text) -> None:
        text, next_character = node.astext(), ""
        # WebKit ignores a word joiner after a formula, so the particle moves into its span.
        if self.body and self.body[-1].endswith(_FORMULA_END) and (particle := _HANGUL.match(text)):
            self.body[-1] = f"{self.body[-1].removesuffix('</span>')}{particle[0]}</span>"
            text = text[particle.end() :]
        if text.endswith(tuple(_CLOSERS)) and (following := _get_next_inline_node(node)):
            next_character = following.astext()[:1]
        parts = _CLOSER_BEFORE_HANGUL.split(text + next_character)
        parts[-1] = parts[-1].removesuffix(next_character)
        for index, part in enumerate(parts):
            if index % 2:
                self.body.append(self.format_element("span", "join", part))
            else:
                super().visit_Text(nodes.Text(part))

    def depart_table(self, node: nodes.Element) -> None:
        super().depart_table(node)
        if CHECKED_TABLE in node["classes"]:
            note = "✓ " + _("Checked against the run")
            self.body.append(self.format_element("p", "checked-note", note))

    def visit_citation(self, node: nodes.Element) -> None:
        """Replace docutils' role doc-biblioentry, which is deprecated and is not a list item."""
        if not isinstance(node.previous_sibling(), nodes.citation):
            self.body.append('<div role="list" class="citation-list">')
        self.body.append(self.starttag(node, "div", CLASS="citation", role="listitem"))

    def add_permalink_ref(self, node: nodes.Element, title: str) -> None:
        super().add_permalink_ref(node, _("Link to this part"))

    def visit_glossary_index(self, node: nodes.Element) -> None:
        self.open_element(node, "p", "initials")

    def visit_english_name(self, node: nodes.Element) -> None:
        self.open_element(node, "span", "english", lang="en")

    def visit_term_aliases(self, node: nodes.Element) -> None:
        self.open_element(node, "p", "aside")

    def visit_location_list(self, node: nodes.Element) -> None:
        self.open_element(node, "p", "aside taught")


def _get_next_inline_node(node: nodes.Node) -> nodes.Node | None:
    """Return the node that directly follows `node` in its paragraph."""
    while (parent := node.parent) is not None:
        index = next(index for index, child in enumerate(parent.children) if child is node)
        if index + 1 < len(parent):
            return parent.children[index + 1]
        if not isinstance(node := parent, nodes.Inline):
            break
    return None
