"""{drill}, an exercise with seeded variants, which kernel/drills.py computes."""

from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import OptionSpec

from bookbuild.content.answers import VARIANT_VALUES, answer, choices
from bookbuild.content.exercises import Exercise
from bookbuild.content.nodes import solution
from bookbuild.pipeline.context import get_context


class drill(nodes.General, nodes.Element):
    """The body of an `exercise`: every `drill_variant`. A static format shows the first."""


class drill_variant(nodes.Element):
    """A problem, its questions and its `solution`. Attributes: `seed`, `is_first`."""


class Drill(Exercise):
    option_spec: ClassVar[OptionSpec] = {
        "label": directives.unchanged_required,
        "class": directives.unchanged_required,
        "variants": directives.positive_int,
        "seed": directives.nonnegative_int,
    }

    def run(self) -> list[nodes.Node]:
        book = get_context(self.env.app).book
        if all(block.start + 1 != self.lineno for block in book.pages[self.env.docname].blocks):
            raise self.error("a drill must be at the top level of its page")
        node = self.create_exercise()
        variants = book.get_block_result(self.env.docname, self.lineno)
        if variants is None:  # the failure is reported with the page's result
            node += solution(label=node["label"])
        else:
            children = (self._parse_variant(item, item is variants[0]) for item in variants)
            node += drill("", *children)
        return [node]

    def _parse_variant(self, variant: dict[str, Any], is_first: bool) -> drill_variant:
        self.env.temp_data[VARIANT_VALUES] = variant["values"]
        try:
            content = self.parse_text_to_nodes(variant["text"], offset=0)
        finally:
            del self.env.temp_data[VARIANT_VALUES]
        node = drill_variant("", *content, seed=variant["seed"], is_first=is_first)
        if not node.next_node(lambda n: isinstance(n, answer | choices | nodes.system_message)):
            raise self.error("a drill needs an {answer} or {choices}")
        return node


class DrillSolution(SphinxDirective):
    has_content = True

    def run(self) -> list[nodes.Node]:
        if VARIANT_VALUES not in self.env.temp_data:
            raise self.error("outside a drill, write {solution-start} and {solution-end}")
        node = solution("", *self.parse_content_to_nodes())
        self.set_source_info(node)
        return [node]


def register(app: Sphinx) -> None:
    app.add_directive("drill", Drill)
    app.add_directive("solution", DrillSolution, override=True)
