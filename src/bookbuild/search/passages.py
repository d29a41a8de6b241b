"""Splits a page into the passages that a search result can link to."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from docutils import nodes

from bookbuild.content import nodes as book_nodes
from bookbuild.content.answers import answer, choice_feedback, choice_label, hint_step
from bookbuild.content.drills import drill_variant
from bookbuild.content.messages import _
from bookbuild.content.plain_text import get_plain_text

_LINE_NODES = (
    *(nodes.paragraph, nodes.caption, nodes.title, nodes.term, nodes.row, nodes.rubric),
    *(book_nodes.box_title, choice_label),
)
_SKIPPED_NODES = (
    *(nodes.compound, book_nodes.glossary_index, book_nodes.location_list, book_nodes.lesson_list),
    *(answer, choice_feedback),
)
_FOLD_NODES = (book_nodes.solution, book_nodes.question_answer, book_nodes.details, hint_step)


@dataclass
class Passage:
    anchor: str  # empty for the top of the page
    title: str
    is_exercise: bool = False
    prose: list[str] = field(default_factory=list)
    code: list[str] = field(default_factory=list)
    # The id of the fold around a line, by keys such as "prose:3" for prose[3].
    folds: dict[str, str] = field(default_factory=dict)

    def add_lines(self, kind: Literal["prose", "code"], lines: Iterable[str], fold_id: str) -> None:
        existing_lines = self.prose if kind == "prose" else self.code
        for line in lines:
            if fold_id:
                self.folds[f"{kind}:{len(existing_lines)}"] = fold_id
            existing_lines.append(line)


def assign_fold_ids(doctree: nodes.document) -> None:
    """Give each fold an id, so that a result can link to it."""
    folds = doctree.findall(lambda node: isinstance(node, _FOLD_NODES))
    for index, fold in enumerate(folds, 1):
        assert isinstance(fold, nodes.Element)
        fold["ids"] = fold["ids"] or [f"fold-{index}"]


def collect_passages(doctree: nodes.document) -> list[Passage]:
    """Return one passage for each section, exercise and glossary entry, in order."""
    passages = [Passage("", "")]

    def visit_node(node: nodes.Node, passage: Passage, include_code: bool, fold_id: str) -> None:
        if isinstance(node, _LINE_NODES):
            passage.add_lines("prose", filter(None, [get_plain_text(node)]), fold_id)
        elif isinstance(node, nodes.literal_block) and include_code:
            lines = filter(re.compile(r"\w").search, node.astext().splitlines())
            passage.add_lines("code", map(str.strip, lines), fold_id)
        elif not _is_skipped(node):
            title = None
            if anchored := _get_anchored_title(node):
                anchor, title, prefix = anchored
                is_exercise = isinstance(node, book_nodes.exercise)
                passage = Passage(anchor, prefix + get_plain_text(title), is_exercise)
                passages.append(passage)
            if isinstance(node, _FOLD_NODES):
                fold_id = next(iter(node["ids"]), "")
            include_code &= not isinstance(node, book_nodes.cell_output | book_nodes.solution)
            for child in node.children:
                if child is not title:
                    visit_node(child, passage, include_code, fold_id)

    visit_node(doctree, passages[0], True, "")
    return [passage for passage in passages if passage.title or passage.prose]


def _is_skipped(node: nodes.Node) -> bool:
    if isinstance(node, book_nodes.cell_source):
        return bool(node.parent["fold"] == "input")
    if isinstance(node, book_nodes.code_cell):
        return bool(node["fold"] == "all")
    if isinstance(node, drill_variant):
        return not node["is_first"]
    return isinstance(node, _SKIPPED_NODES)


def _get_anchored_title(node: nodes.Node) -> tuple[str, nodes.Node, str] | None:
    """Return the anchor, title node and title prefix of a `node` that starts a passage."""
    match node:
        case nodes.section():
            anchor = node["ids"][0] if isinstance(node.parent, nodes.section) else ""
            return anchor, book_nodes.get_descendant(node, nodes.title), ""
        case book_nodes.exercise():
            return node["ids"][0], book_nodes.get_descendant(node, nodes.title), _("Exercise: ")
        case book_nodes.term_entry():
            return node["anchor"], book_nodes.get_descendant(node, nodes.term), ""
    return None
