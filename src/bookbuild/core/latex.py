"""LaTeX to MathML."""

import html
import re
from functools import cache
from xml.etree import ElementTree

from math_core import LatexError, LatexToMathML

from bookbuild.core.latex_macros import FormulaError, Macro, expand_macros, read_argument

# The option enables \widetilde.
_CONVERTER = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
_HTML_ENTITY = re.compile(r"&(?!(?:lt|gt|amp|quot|apos);)\w+;")
_ALIASES = {
    r"\substack": Macro(r"\begin{subarray}{c}#1\end{subarray}", 1),
    r"\smash": Macro("{#2}", 2, ""),
    r"\cr": Macro(r"\\"),
    "\\\n": Macro("\\ "),
    r"\mathds": Macro(r"\mathbb"),
    r"\pmb": Macro(r"\boldsymbol"),
    **dict.fromkeys([r"\mbox", r"\hbox"], Macro(r"\text")),
    **dict.fromkeys([r"\dotsb", r"\dotsi", r"\dotsm"], Macro(r"\cdots")),
    **dict.fromkeys([r"\dotsc", r"\dotso"], Macro(r"\ldots")),
    **dict.fromkeys([r"\nonumber", r"\notag"], Macro("")),
}
# The replacements number no row: the book numbers a labelled formula as a whole.
_ENVIRONMENTS = {
    **dict.fromkeys(["align", "alignat", "alignedat", "eqnarray", "flalign", "split"], "aligned"),
    **dict.fromkeys(["gather", "multline"], "gathered"),
    **dict.fromkeys(["equation", "displaymath"], ""),
    "smallmatrix": "matrix",
}
_ENVIRONMENT = re.compile(
    rf"\\(begin|end)\s*\{{({'|'.join(_ENVIRONMENTS)})\*?\}}(?:(?:(?<=at\}})|(?<=at\*\}}))\{{\d+\}})?"
)
_TEXT_COMMAND = re.compile(r"\\text(?:rm|bf|it|sf|tt|normal)?(?=\s*\{)")


def normalize_latex(latex: str) -> str:
    """Rewrite `latex` in the subset that both the converter and notebook viewers typeset."""
    latex = expand_macros(latex, dict(_ALIASES))
    if r"\begin{eqnarray" in latex:  # its relation has a column of its own
        latex = re.sub(r"&(\s*(?:[=<>]|\\[A-Za-z]+)?\s*)&", r"&\1 ", latex)
    # The converter reads the asterisk of \omega*v as part of the command's name.
    latex = re.sub(r"(\\(?!operatorname|hspace)[A-Za-z]+)\*", r"\1 *", latex)
    latex = _ENVIRONMENT.sub(_replace_environment, latex)
    for command in reversed([*_TEXT_COMMAND.finditer(latex)]):
        text, end = read_argument(latex, command.end())
        parts = re.split(r"(?<!\\)\$(.+?)(?<!\\)\$", text, flags=re.DOTALL)
        parts[::2] = [part and f"{command[0]}{{{_escape_text(part)}}}" for part in parts[::2]]
        parts[1::2] = [f"{{{formula}}}" for formula in parts[1::2]]
        replacement = f"{{{''.join(parts)}}}" if len(parts) > 1 else parts[0] or "{}"
        latex = latex[: command.start()] + replacement + latex[end:]
    return latex.strip()


def _escape_text(text: str) -> str:
    """The converter rejects an underscore, and drops a space after an escaped character."""
    return re.sub(r"(\\[%$&#_{}]) ", r"\1\\ ", re.sub(r"(?<!\\)_", r"\\_", text))


def _replace_environment(match: re.Match[str]) -> str:
    name = _ENVIRONMENTS[match[2]]
    return rf"\{match[1]}{{{name}}}" if name else " "


@cache
def convert_latex(latex: str, *, display: bool) -> str:
    latex = normalize_latex(latex)
    if re.search(r"\\(?:eq)?ref\b", latex):
        raise FormulaError("a reference cannot be part of a formula; write {eq}`label` beside it")
    # LaTeX accepts these two, and silently drops the rest of the line or the line break.
    if re.search(r"(?<!\\)%", latex):
        raise FormulaError(r"write \% for a percent sign")
    if r"\\" in latex and r"\begin" not in latex:
        raise FormulaError(r"\\ needs an environment such as aligned")
    try:
        mathml = _CONVERTER.convert_with_local_state(latex, displaystyle=display)
    except LatexError as error:
        raise FormulaError(str(error)) from None
    # Chromium applies the size of \Big) only in a row, and not directly under a script.
    mathml = re.sub(r"(<msu\w+>)(<mo [^>]*minsize[^>]*>[^<]*</mo>)", r"\1<mrow>\2</mrow>", mathml)
    # The font's narrowest wide tilde overhangs a single letter.
    return re.sub(
        r'(accent="true"><mi>.</mi>)<mo stretchy="true">~', r'\1<mo stretchy="false">˜', mathml
    )


def parse_mathml(mathml: str) -> ElementTree.Element:
    """Parse the output of `convert_latex`, whose HTML entities are undefined in XML."""
    return ElementTree.fromstring(_HTML_ENTITY.sub(lambda match: html.unescape(match[0]), mathml))
