"""A LaTeX formula as one line of Unicode text."""

import re
import unicodedata
from functools import cache
from itertools import pairwise
from xml.etree import ElementTree

from bookbuild.core.latex import convert_latex, parse_mathml
from bookbuild.core.latex_macros import FormulaError

_SUBSCRIPTS = dict(zip("0123456789+−=ijkntx", "₀₁₂₃₄₅₆₇₈₉₊₋₌ᵢⱼₖₙₜₓ", strict=True))
_SUPERSCRIPTS = dict(zip("0123456789+−nk⊤′″*∗", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿᵏᵀ′″**", strict=True))
_ACCENTS = {"ˆ": "\u0302", "¯": "\u0304", "˜": "\u0303"}
_SCRIPTS = "".join([*_SUBSCRIPTS.values(), *_SUPERSCRIPTS.values()])
_ONE_SYMBOL = re.compile(rf"√?(?:[0-9.]+|[a-z]{{3,}}|\S)[{_SCRIPTS}]*")
_SPACED_OPERATORS = frozenset("=≈≠≤≥<>+−×∝∼→←∣")


@cache
def format_formula(latex: str) -> str:
    """Return `latex` as text, or an ellipsis if it is invalid or does not fit on a line."""
    try:
        formula = parse_mathml(convert_latex(latex, display=False))
    except FormulaError:  # reported when the page is written
        return "…"
    return " ".join(_format_element(formula).split())


def _format_element(node: ElementTree.Element) -> str:
    parts = [_format_element(child) for child in node]
    for index, (child, following) in enumerate(pairwise(node)):
        is_factor = following.tag != "mo" or following.text in ("(", "∑")
        if node.tag in ("math", "mrow") and child.tag in ("mfrac", "msqrt") and is_factor:
            parts[index] = f"({parts[index]})"  # or (2/n)X would read as 2/(nX)
    match node.tag, parts:
        case "mtable", _:  # a matrix does not fit on a line
            return "…"
        case "mspace", _:
            return " " if node.get("width") else ""
        case "mfrac", [upper, lower]:
            bar = ", " if node.get("linethickness") == "0" else "/"  # a binomial coefficient
            return _parenthesize(upper) + bar + _parenthesize(lower)
        case "msqrt", _:
            return "√" + _parenthesize("".join(parts))
        case "mover", [base, accent] if node.get("accent"):
            return unicodedata.normalize("NFC", base + _ACCENTS.get(accent, accent))
        case "msub" | "munder", [base, lower]:
            return base + _format_script(lower, _SUBSCRIPTS, "_")
        case "msup" | "mover", [base, upper]:
            return base + _format_script(upper, _SUPERSCRIPTS, "^")
        case "msubsup" | "munderover", [base, lower, upper]:
            return (
                base
                + _format_script(lower, _SUBSCRIPTS, "_")
                + _format_script(upper, _SUPERSCRIPTS, "^")
            )
    # Bold and script letters become ordinary ones, which every font has.
    text = re.sub("[\U0001d400-\U0001d7ff]", _normalize_letter, node.text or "")
    if node.tag == "mo" and text in _SPACED_OPERATORS and "lspace" not in node.attrib:
        return f" {text} "
    if node.tag == "mo" and text == ",":
        return f"{text} "
    return re.sub("[\u2062-\u2064\ufe00-\ufe0f]", "", text.replace("\u2061", " ")) + "".join(parts)


def _normalize_letter(letter: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", letter[0])


def _parenthesize(text: str) -> str:
    return text if _ONE_SYMBOL.fullmatch(text) else f"({text.strip()})"


def _format_script(text: str, alphabet: dict[str, str], sign: str) -> str:
    compact = text.replace(" ", "")
    return (
        "".join(map(alphabet.__getitem__, compact))
        if set(compact) <= set(alphabet)
        else sign + _parenthesize(text)
    )
