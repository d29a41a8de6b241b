"""Numbered exercises, each with a difficulty and a solution."""

from dataclasses import dataclass
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.util import logging
from sphinx.util.typing import OptionSpec

from bookbuild.content.domain import Record, get_domain
from bookbuild.content.gated_directives import BoxDirective, MergeGatedNodes, add_gated_directive
from bookbuild.content.messages import _
from bookbuild.content.nodes import exercise, find_ancestor, get_descendant, solution
from bookbuild.content.plain_text import get_plain_text

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class ExerciseRecord(Record):
    label: str
    anchor: str
    title: str
    difficulty: str


def get_difficulty_names() -> dict[str, str]:
    return {"easy": _("Easy"), "medium": _("Medium"), "hard": _("Hard")}


class Exercise(BoxDirective):
    required_arguments = 1
    option_spec: ClassVar[OptionSpec] = {
        "label": directives.unchanged_required,
        "class": directives.unchanged_required,
        "given": directives.flag,
    }

    def run(self) -> list[nodes.Node]:
        return self.complete_box(self.create_exercise())

    def create_exercise(self) -> exercise:
        """Return a labelled node that holds only the title."""
        difficulty, label = self.options.get("class"), self.options.get("label")
        if difficulty not in get_difficulty_names() or not label:
            raise self.error("an exercise needs a :label: and a :class: of easy, medium or hard")
        node = exercise("", nodes.title("", "", *self.parse_title()), classes=["exercise"])
        node.attributes |= {"label": label, "difficulty": difficulty}
        node["given"] = "given" in self.options
        self.set_source_info(node)
        self.options["name"] = label
        self.add_name(node)
        return node


class Solution(BoxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        return self.complete_box(solution(label=self.arguments[0]))


class AttachSolutions(SphinxTransform):
    """Moves each solution into its exercise, with the nodes between the two."""

    default_priority = MergeGatedNodes.default_priority + 1

    def apply(self, **kwargs: object) -> None:
        for node in list(self.document.findall(solution)):
            if find_ancestor(node, exercise):
                continue
            parent = node.parent
            end = parent.index(node) + 1
            previous = next((n for n in parent[:end][::-1] if isinstance(n, exercise)), None)
            if not previous or previous["label"] != node["label"] or previous.next_node(solution):
                _warn(f"this solution does not follow an exercise labelled {node['label']}", node)
                continue
            content = parent[parent.index(previous) + 1 : end]
            del parent[parent.index(previous) + 1 : end]
            previous.extend(content)


def _record_exercises(app: Sphinx, doctree: nodes.document) -> None:
    for node in doctree.findall(exercise):
        if not node.next_node(solution):
            _warn(f"exercise {node['label']} has no solution", node)
        title = get_plain_text(get_descendant(node, nodes.title))
        record = ExerciseRecord(node["label"], node["ids"][0], title, node["difficulty"])
        get_domain(app.env).add_record(record)


def _warn(message: str, node: nodes.Element) -> None:
    logger.warning(message, type="bookbuild", subtype="exercise", location=node)


def register(app: Sphinx) -> None:
    app.add_enumerable_node(exercise, "exercise")
    app.add_directive("exercise", Exercise, override=True)
    add_gated_directive(app, "solution", Solution)
    app.add_transform(AttachSolutions)
    app.connect("doctree-read", _record_exercises)
