"""Expands macros, and maps LaTeX's labels, tags and references to the book's own."""

import re

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.domains.math import MathDomain
from sphinx.transforms import SphinxTransform
from sphinx.util import logging

from bookbuild.content.unchecked_numbers import MarkerRemovalTransform
from bookbuild.core.diagnostics import ConfigurationError
from bookbuild.core.latex_macros import FormulaError, Macro, expand_macros, read_argument
from bookbuild.parsing.unchecked_numbers import find_numbers
from bookbuild.pipeline.context import get_context
from bookbuild.pipeline.process import exit_on_error

logger = logging.getLogger(__name__)

_NUMBERING_COMMAND = re.compile(r"\\(label|tag\*?)(?![A-Za-z])")
_REFERENCE = re.compile(r"\\eqref\{([^{}]+)\}|\(\\ref\{([^{}]+)\}\)")


class ExpandFormulas(SphinxTransform):
    """A macro holds from its definition to the end of the page. Sets `tag` of a `math_block`."""

    default_priority = MarkerRemovalTransform.default_priority + 1

    def apply(self, **kwargs: object) -> None:
        macros: dict[str, Macro] = {}
        expand_macros(get_context(self.app).config.macros, macros)
        for node in list(self.document.findall(nodes.TextElement)):
            if isinstance(node, nodes.math | nodes.math_block):
                try:
                    self._update_formula(node, expand_macros(node.astext(), macros).strip())
                except FormulaError as error:
                    message = f"LaTeX error in ${' '.join(node.astext().split())}$: {error}"
                    logger.warning(message, type="bookbuild", subtype="latex", location=node)
                    node.children = []

    def _update_formula(self, node: nodes.TextElement, latex: str) -> None:
        if not latex and not node.get("label"):  # it held only definitions
            node.parent.remove(node)
        elif match := _REFERENCE.fullmatch(latex):
            target = match[1] or match[2]
            reference = addnodes.pending_xref("", nodes.literal("", target), reftarget=target)
            reference.attributes |= {"refdomain": "math", "reftype": "eq", "refwarn": True}
            reference.source, reference.line = node.source, node.line
            node.parent.replace(node, reference)
        else:
            while command := _NUMBERING_COMMAND.search(latex):
                argument, end = read_argument(latex, command.end())
                latex = latex[: command.start()] + latex[end:]
                self._add_number(node, command[1], argument)
            node[:] = [nodes.Text(latex)]

    def _add_number(self, node: nodes.TextElement, command: str, argument: str) -> None:
        if isinstance(node, nodes.math) or node.get("label") or "tag" in node:
            raise FormulaError(
                r"only a $$ block takes a label or a \tag, and only one; give each its own block"
            )
        if command != "label":
            node["tag"] = rf"\text{{{argument if command == 'tag*' else f'({argument})'}}}"
            return
        domain = self.env.get_domain("math")
        assert isinstance(domain, MathDomain)
        domain.note_equation(self.env.docname, argument, location=node)
        node["label"], node["docname"] = argument, self.env.docname
        node["number"] = domain.get_equation_number_for(argument)
        node["ids"].append(nodes.make_id(f"equation-{argument}"))
        self.document.note_explicit_target(node)


@exit_on_error()
def _validate_book_macros(app: Sphinx, settings: Config) -> None:
    context = get_context(app)
    try:
        if remainder := expand_macros(context.config.macros, {}).strip():
            raise FormulaError(f"not a definition: {remainder}")
        for _index, number in find_numbers(context.config.macros, is_math=True):
            raise FormulaError(f"{number} cannot be checked here; define its macro on the page")
    except FormulaError as error:
        context.resources.close()  # `build-finished` will not be sent
        raise ConfigurationError(f"_config.yml: bookbuild.macros: {error}") from None


def register(app: Sphinx) -> None:
    app.add_transform(ExpandFormulas)
    app.connect("config-inited", _validate_book_macros)
