"""{progress} and {continue-reading}: placeholders that the browser fills from its storage."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective


class progress_report(nodes.General, nodes.Element):
    pass


class continue_reading(nodes.General, nodes.Element):
    pass


class Progress(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        return [progress_report()]


class ContinueReading(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        return [continue_reading()]


def register(app: Sphinx) -> None:
    app.add_directive("progress", Progress)
    app.add_directive("continue-reading", ContinueReading)
