"""{goals}, which opens a lesson, and {lessons}, which lists a chapter's lessons with theirs."""

from dataclasses import dataclass
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import OptionSpec

from bookbuild.content.domain import IndexPage, Record, get_domain
from bookbuild.content.gated_directives import BoxDirective
from bookbuild.content.locations import Location, create_links, resolve_label
from bookbuild.content.messages import _
from bookbuild.content.nodes import goals, lesson_list, lesson_summary, location_list

logger = logging.getLogger(__name__)


@dataclass(frozen=True, repr=False)
class GoalsRecord(Record):
    node: goals  # detached from its document

    def __repr__(self) -> str:
        return self.node.pformat()


class Goals(BoxDirective):
    option_spec: ClassVar[OptionSpec] = {
        "requires": directives.unchanged,
        "advanced": directives.flag,
    }

    def run(self) -> list[nodes.Node]:
        requires = self.options.get("requires", "").replace(",", " ").split()
        return self.complete_box(goals(requires=requires, advanced="advanced" in self.options))


class Lessons(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        get_domain(self.env).add_record(IndexPage())
        return [lesson_list()]


def _record_goals(app: Sphinx, doctree: nodes.document) -> None:
    for node in doctree.findall(goals):
        copy = node.deepcopy()
        for reference in list(copy.findall(addnodes.pending_xref)):
            message = "{goals} is also shown on the chapter's page, so it cannot hold a reference"
            logger.warning(message, type="bookbuild", subtype="goals", location=reference)
            reference.parent.remove(reference)
        for descendant in copy.findall():
            descendant.document = None  # type: ignore[assignment]  # or it would be pickled too
        get_domain(app.env).add_record(GoalsRecord(copy))
    if doctree.next_node(lesson_list):
        for toctree in doctree.findall(addnodes.toctree):
            toctree["hidden"] = True


def _resolve_lessons(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for node in doctree.findall(lesson_list):
        for lesson in app.env.toctree_includes.get(docname, ()):
            title = nodes.rubric("", "", *create_links(app, docname, [Location(lesson)]))
            records = get_domain(app.env).get_records(GoalsRecord, lesson)
            node += lesson_summary("", title, *(record.node.deepcopy() for record in records))
    for lesson_goals in doctree.findall(goals):
        locations = {label: resolve_label(app.env, label) for label in lesson_goals["requires"]}
        for label in [label for label, location in locations.items() if not location]:
            message = f"undefined label in :requires: '{label}'"
            logger.warning(message, type="ref", subtype="goals", location=lesson_goals)
        if links := create_links(app, docname, filter(None, locations.values())):
            lesson_goals += location_list("", _("Prerequisites: "), *links)


def register(app: Sphinx) -> None:
    app.add_directive("goals", Goals)
    app.add_directive("lessons", Lessons)
    app.connect("doctree-read", _record_goals, priority=600)
    app.connect("doctree-resolved", _resolve_lessons, priority=400)
