"""Completes an exercise's graded parts from its problem statement, and records them.

A graded part is a node with the attributes `part`, its name within the exercise, and
`fingerprint`, a hash of its question. The reader's progress is stored under both.
"""

from collections import Counter
from dataclasses import dataclass

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

from bookbuild.content.answer_key import RATIO_UNITS, find_units
from bookbuild.content.answers import answer, choice, choices, hints
from bookbuild.content.domain import Record, get_domain
from bookbuild.content.drills import drill, drill_variant
from bookbuild.content.nodes import code_cell, exercise, find_ancestor, find_children, solution
from bookbuild.core.hashing import hash_values

logger = logging.getLogger(__name__)

_FINGERPRINT_LENGTH = 8


@dataclass(frozen=True)
class GradedParts(Record):
    label: str  # of the exercise
    fingerprints: dict[str, str]  # by part


def _is_part(node: nodes.Node) -> bool:
    return isinstance(node, answer | choices) or (
        isinstance(node, nodes.Element) and "part" in node.attributes
    )


def _get_statement(node: nodes.Node) -> str:
    """Return the text of a problem, without what can be edited while the question stays."""
    if _is_part(node) or isinstance(node, nodes.title | solution | hints | code_cell):
        return ""
    if isinstance(node, nodes.Text):
        return node.astext()
    return "".join(map(_get_statement, node.children)) + "\n" * isinstance(node, nodes.paragraph)


def _infer_units(boxes: list[answer], statement: str) -> None:
    """Give each box without `:unit:` the unit in its label, or else the one in `statement`."""
    for box in boxes:
        box["unit"] = box["unit"] or _get_only_unit(find_units(box.label.astext(), is_label=True))
    # A unit that one box has claimed is not meant for the others.
    claimed = {box["unit"] for box in boxes}
    requested = find_units(statement, is_label=False) - claimed
    if len(boxes) > 1 and (ratios := requested & set(RATIO_UNITS)):
        if "none" not in claimed:
            _warn(f"the problem asks for {min(ratios)}: give its answer a :unit:", boxes[0])
        requested -= ratios
    for box in boxes:
        box["unit"] = box["unit"] or _get_only_unit(requested) or "none"


def _get_only_unit(units: set[str]) -> str | None:
    return min(units) if len(units) == 1 else None


def _complete_parts(problem: nodes.Element, prefix: str = "") -> dict[str, str]:
    """Name and hash the parts of an exercise or a variant, and return their fingerprints."""
    statement = _get_statement(problem)
    _infer_units(list(problem.findall(answer)), statement)
    counts: Counter[str] = Counter()
    fingerprints = {}
    for node in problem.findall(nodes.Element):
        if isinstance(node, answer):
            question = [node.label.astext(), node["expected"], node["unit"]]
        elif isinstance(node, choices):
            question = [(item[0].astext(), item["correct"]) for item in find_children(node, choice)]
        elif _is_part(node):
            question = [node["fingerprint"]]
        else:
            continue
        counts[node.tagname] += 1
        name = node.setdefault("part", f"{prefix}{node.tagname}-{counts[node.tagname]}")
        if name in fingerprints:
            _warn(f"an exercise can hold only one part named {name}", node)
        fingerprint = hash_values(statement, question)[:_FINGERPRINT_LENGTH]
        node["fingerprint"] = fingerprints[name] = fingerprint
    return fingerprints


def _record_parts(app: Sphinx, doctree: nodes.document) -> None:
    for node in doctree.findall(exercise):
        if body := node.next_node(drill):
            variants = find_children(body, drill_variant)
            parts = [_complete_parts(variant, f"seed-{variant['seed']}-") for variant in variants]
            body["part"], body["fingerprint"] = "drill", hash_values(parts)[:_FINGERPRINT_LENGTH]
            fingerprints = {"drill": body["fingerprint"]}
        else:
            fingerprints = _complete_parts(node)
        if fingerprints:
            get_domain(app.env).add_record(GradedParts(node["label"], fingerprints))
    # A question outside an exercise is graded, but has no label to be stored under.
    for box in doctree.findall(answer):
        if not find_ancestor(box, exercise):
            _infer_units([box], "")


def _warn(message: str, node: nodes.Element) -> None:
    logger.warning(message, type="bookbuild", subtype="answer", location=node)


def register(app: Sphinx) -> None:
    app.connect("doctree-read", _record_parts)
