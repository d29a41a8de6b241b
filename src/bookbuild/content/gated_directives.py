"""`{name-start}` and `{name-end}` pairs, which let a node contain top-level cells."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

logger = logging.getLogger(__name__)


class gate_end(nodes.Element):
    """Attribute: the `gate` name."""


class BoxDirective(SphinxDirective):
    """A directive that has content or, if its name ends in `-start`, runs to its `-end`."""

    has_content = True
    final_argument_whitespace = True

    def parse_title(self) -> list[nodes.Node]:
        return self.parse_inline(" ".join(self.arguments), lineno=self.lineno)[0]

    def complete_box(self, box: nodes.Element) -> list[nodes.Node]:
        self.set_source_info(box)
        if self.name.endswith("-start"):
            box["gate"] = self.name.removesuffix("-start")
        else:
            self.assert_has_content()
        box += self.parse_content_to_nodes()
        return [box]


class GateEnd(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        end = gate_end(gate=self.name.removesuffix("-end"))
        self.set_source_info(end)
        return [end]


class MergeGatedNodes(SphinxTransform):
    """Moves the nodes between a start and its end into the start's node."""

    default_priority = 150

    def apply(self, **kwargs: object) -> None:
        starts: list[nodes.Element] = []
        for node in [n for n in self.document.findall(nodes.Element) if "gate" in n.attributes]:
            if not isinstance(node, gate_end):
                starts.append(node)
                continue
            parent, gate = node.parent, node["gate"]
            start = next(
                (s for s in starts[::-1] if s["gate"] == gate and s.parent is parent), None
            )
            if start is None:
                _warn_unpaired(node, "end", "start")
            else:
                starts.remove(start)
                first, last = parent.index(start) + 1, parent.index(node)
                content = parent[first:last]
                del parent[first:last]
                start.extend(content)
            parent.remove(node)
        for start in starts:
            _warn_unpaired(start, "start", "end")


def _warn_unpaired(node: nodes.Element, present: str, missing: str) -> None:
    message = f"{{{node['gate']}-{present}}} has no {{{node['gate']}-{missing}}} in its section"
    logger.warning(message, type="bookbuild", subtype="gate", location=node)


def add_gated_directive(app: Sphinx, name: str, directive: type[BoxDirective]) -> None:
    app.add_directive(f"{name}-start", directive, override=True)
    app.add_directive(f"{name}-end", GateEnd, override=True)


def register(app: Sphinx) -> None:
    app.add_transform(MergeGatedNodes)
