"""Pitfalls, check questions, optional details, definitions, theorems and proofs."""

from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util.typing import OptionSpec

from bookbuild.content import nodes as book_nodes
from bookbuild.content.gated_directives import BoxDirective, add_gated_directive


class TitledBox(BoxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        node_type = book_nodes.pitfall if self.name == "pitfall-start" else book_nodes.details
        return self.complete_box(node_type("", book_nodes.box_title("", "", *self.parse_title())))


class Question(BoxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        title = book_nodes.box_title("", "", *self.parse_title())
        box = book_nodes.question("", title, *self.complete_box(book_nodes.question_answer()))
        self.set_source_info(box)
        return [box]


class Statement(BoxDirective):
    required_arguments = 1
    option_spec: ClassVar[OptionSpec] = {"label": directives.unchanged_required}

    def run(self) -> list[nodes.Node]:
        node_type = book_nodes.theorem if self.name == "theorem" else book_nodes.definition_box
        box = node_type("", nodes.title("", "", *self.parse_title()), classes=[self.name])
        if "label" in self.options:
            self.options["name"] = self.options["label"]
            self.add_name(box)
        return self.complete_box(box)


class Proof(BoxDirective):
    def run(self) -> list[nodes.Node]:
        return self.complete_box(book_nodes.proof())


def register(app: Sphinx) -> None:
    add_gated_directive(app, "pitfall", TitledBox)
    add_gated_directive(app, "details", TitledBox)
    app.add_directive("details", TitledBox)
    app.add_directive("question", Question)
    app.add_directive("theorem", Statement)
    app.add_directive("definition", Statement)
    app.add_directive("proof", Proof)
    app.add_enumerable_node(book_nodes.theorem, "theorem")
    app.add_enumerable_node(book_nodes.definition_box, "definition")
