"""HTML for formulas, which are converted to MathML at build time."""

from collections.abc import Iterator
from functools import cache
from xml.etree import ElementTree

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.math import get_node_equation_number
from sphinx.writers.html5 import HTML5Translator

from bookbuild.core.latex import convert_latex, parse_mathml
from bookbuild.core.latex_macros import FormulaError

logger = logging.getLogger(__name__)

# The number of symbols that a piece of an inline formula needs before it ends at this operator.
_BREAK_THRESHOLDS = dict.fromkeys("=≈≤≥<>", 8) | dict.fromkeys("+−,×", 16)


@cache
def split_inline_math(mathml: str) -> tuple[str, ...]:
    """Split `mathml` after its outermost operators, because browsers never wrap a <math>."""
    pieces = list(_split_children(parse_mathml(mathml))) if "<mo>" in mathml else []
    if len(pieces) < 2:
        return (mathml,)
    return tuple(ElementTree.tostring(piece, "unicode", method="html") for piece in pieces)


def _split_children(formula: ElementTree.Element) -> Iterator[ElementTree.Element]:
    piece, symbol_count = ElementTree.Element("math"), 0
    for child in formula:
        piece.append(child)
        symbol_count += len("".join(child.itertext()))
        operator = child.text if child.tag == "mo" and not child.attrib else None
        if (
            symbol_count > _BREAK_THRESHOLDS.get(operator or "", symbol_count)
            and child is not formula[-1]
        ):
            child.set("form", "infix")
            yield piece
            piece, symbol_count = ElementTree.Element("math"), 0
    yield piece


def _convert_node(node: nodes.Element, latex: str, *, display: bool) -> str:
    try:
        mathml = convert_latex(latex, display=display)
    except FormulaError as error:
        message = f"LaTeX error in ${' '.join(latex.split())}$: {error}"
        logger.warning(message, type="bookbuild", subtype="latex", location=node)
        return ""
    # WebKit spaces an overline like a binary operator.
    return mathml.replace('"true">\u0332</mo>', '"true" lspace="0" rspace="0">\u0332</mo>')


def _visit_inline_math(writer: HTML5Translator, node: nodes.math) -> None:
    *first, last = split_inline_math(_convert_node(node, node.astext(), display=False))
    writer.body.append("<wbr>".join([*first, f'<span class="join">{last}</span>']))
    raise nodes.SkipNode


def _visit_math_block(writer: HTML5Translator, node: nodes.math_block) -> None:
    writer.body.append(writer.starttag(node, "div", "", CLASS="equation"))
    mathml = _convert_node(node, node.astext(), display=True)
    writer.body.append(f'<div class="formula">{mathml}</div>')
    if node.get("number"):
        link = writer.starttag(
            nodes.Element(), "a", "", CLASS="equation-number", href=f"#{node['ids'][0]}"
        )
        writer.body.append(f"{link}({get_node_equation_number(writer, node)})</a>")
    elif tag := node.get("tag"):
        mathml = _convert_node(node, tag, display=False)
        writer.body.append(f'<span class="equation-number">{mathml}</span>')
    writer.body.append("</div>")
    raise nodes.SkipNode


def register(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (_visit_inline_math, None), (_visit_math_block, None))
