"""The `{code-exercise}` directive. Its content has already run, in `kernel.code_exercises`."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from bookbuild.content.exercises import AttachSolutions
from bookbuild.content.nodes import exercise, solution
from bookbuild.core.hashing import hash_values
from bookbuild.pipeline.context import get_context

logger = logging.getLogger(__name__)


class code_exercise(nodes.General, nodes.Element):
    """The starter code, in a `literal_block`.

    Attributes: `context`, a `runtime.checks.Exercise`; `shadowed_names`, the page's names that the
    code rebinds; `part` and `fingerprint`, under which the reader's progress is stored; `setup`,
    the code that defines its inputs in an exam's notebooks.
    """


class CodeExercise(SphinxDirective):
    has_content = True

    def run(self) -> list[nodes.Node]:
        book = get_context(self.env.app).book
        if not any(block.start + 1 == self.lineno for block in book.pages[self.env.docname].blocks):
            raise self.error("a code exercise cannot be nested in another directive")
        if (result := book.get_block_result(self.env.docname, self.lineno)) is None:
            return []  # the kernel has reported why
        starter, context = result["starter"], result["context"]
        node = code_exercise("", _create_listing(starter), context=context, part="code")
        node["shadowed_names"], node["setup"] = result["shadowed_names"], result["setup"]
        node["fingerprint"] = hash_values(starter, context["checks"])[:16]
        self.set_source_info(node)
        return [node]


class InsertSolutionCode(SphinxTransform):
    """Shows the code of each exercise's solution at the top of its `solution` node."""

    default_priority = AttachSolutions.default_priority + 1

    def apply(self, **kwargs: object) -> None:
        for node in self.document.findall(code_exercise):
            if isinstance(node.parent, exercise) and (target := node.parent.next_node(solution)):
                target.insert(0, _create_listing(node["context"]["solution"]))
            else:
                message = "a code exercise must stand between an {exercise} and its solution"
                logger.warning(message, type="bookbuild", subtype="exercise", location=node)


def _create_listing(code: str) -> nodes.literal_block:
    return nodes.literal_block(code, code, language="python")


def register(app: Sphinx) -> None:
    app.add_directive("code-exercise", CodeExercise)
    app.add_transform(InsertSolutionCode)
