"""Reads the whole number, vector or matrix that ends where an annotation begins."""

import re

from bookbuild.core.number_literals import (
    GROUP_SEPARATOR,
    MINUS_SIGNS,
    NUMBER,
    NumberLiteral,
    parse_number_literal,
    parse_number_word,
)
from bookbuild.parsing.source_map import HIDDEN_CHARACTER

type Numbers = NumberLiteral | list[Numbers]

_MAX_LITERAL_LENGTH = 100
_FONT = r"\\(?:mathbf|boldsymbol|bm|textbf|mathrm|text|underline|boxed)\{"
_STYLED_NUMBER = re.compile(rf"{_FONT}((?:[^{{}}]|\{{[^{{}}]*\}})*)\}}")
_VECTOR = re.compile(r"(?:\\left)?[(\[](?P<items>[^()\[\]]*?)(?:\\right)?[)\]]\Z")
_MATRIX = re.compile(r"\\begin\{([bpvB]?matrix)\}(?P<rows>.*)\\end\{\1\}", re.DOTALL)
_LATEX_SPACE = re.compile(r"(?<![\\\d])\\,|\\,(?!\d)|(?<!\\)\\[;:! ]|~|\\phantom\{-\}")
_NUMBER_START = re.compile(r"(?<!\d)(?<!\d\.)(?=[\d.\\∞i])")
_TRUNCATED_HEAD = re.compile(rf"\d{GROUP_SEPARATOR}\Z")
_TRUNCATED_MATH_HEAD = re.compile(r"(?<![_^\d])\d+\s+\Z")
_SIGN = re.compile(
    rf"(?:\\text\{{|\{{)?(?P<sign>[{MINUS_SIGNS}+]|&(?:minus|ndash|mdash);)\}}?"
    rf"(?P<gap>(?:[\s*_`${HIDDEN_CHARACTER}]|\\[,;:! ]|{_FONT})*)\Z"
)
_OPERAND_COMMANDS = (
    "alpha|beta|gamma|delta|(?:var)?(?:epsilon|theta|phi)|zeta|eta|kappa|lambda|mu|nu|xi|pi|rho|"
    "sigma|tau|chi|psi|omega|ell|infty|[lc]?dots|top|prime|r(?:vert|angle|floor|ceil)"
)
_OPERAND = re.compile(
    rf"(?:\\(?i:{_OPERAND_COMMANDS})|(?<![\\A-Za-z])[A-Za-z]+|(?<!\\)!|[\dΑ-ω²³₀-₉)\]}}%'])\Z"
)
_ALIGNMENT = re.compile(r"(?:[\s&]|\\\\|\\q?quad|\\[,;:!]|\{\})+\Z")


def parse_numbers(text: str) -> Numbers | None:
    """Return the number, bracketed vector or LaTeX matrix that the whole of `text` spells."""
    text = _STYLED_NUMBER.sub(r"\1", _LATEX_SPACE.sub(" ", text))
    text = text.replace(HIDDEN_CHARACTER, " ").strip()
    if matrix := _MATRIX.fullmatch(text):
        rows = [row for row in re.split(r"\\\\(?:\[\w+\])?", matrix["rows"]) if row.strip()]
        return _require_all(
            [_require_all([*map(parse_number_literal, r.split("&"))]) for r in rows]
        )
    if vector := _VECTOR.fullmatch(text):
        separator = r",\s" if re.search(r",\s", vector["items"]) else ","
        return _require_all([*map(parse_number_literal, re.split(separator, vector["items"]))])
    return parse_number_literal(text)


def flatten_numbers(numbers: Numbers) -> list[NumberLiteral]:
    if isinstance(numbers, NumberLiteral):
        return [numbers]
    return [literal for item in numbers for literal in flatten_numbers(item)]


def read_trailing_numbers(head: str, *, is_math: bool) -> tuple[int, int, Numbers] | None:
    """Return the start and end index of the numbers at the end of `head`, and the numbers.

    Raise ValueError if `head` ends with only part of a malformed number.
    """
    if head.endswith("matrix}"):
        start = max(head.rfind("\\begin{"), 0)
    elif head.endswith((")", "]")):
        start = vector.start() if (vector := _VECTOR.search(head)) else len(head)
    elif found := _read_literal(head, is_math):
        return found[0], len(head), found[1]
    elif re.search(rf"{_FONT}[^{{}}]*\}}\Z", head):
        return read_trailing_numbers(head[:-1], is_math=is_math)
    else:
        return None
    numbers = parse_numbers(head[start:])
    return None if numbers is None else (start, len(head), numbers)


def _require_all(items: list[Numbers | None]) -> Numbers | None:
    numbers = [item for item in items if item is not None]
    return numbers if len(numbers) == len(items) else None


def _read_literal(head: str, is_math: bool) -> tuple[int, NumberLiteral] | None:
    for candidate in _NUMBER_START.finditer(head, max(0, len(head) - _MAX_LITERAL_LENGTH)):
        before, text = head[: candidate.start()], head[candidate.start() :]
        if not NUMBER.fullmatch(text) or ("/" in text and before.endswith(("^", "_"))):
            continue
        if (
            not parse_number_literal(text)
            or re.match(r"0\d", text)
            or _TRUNCATED_HEAD.search(before)
            or (is_math and _TRUNCATED_MATH_HEAD.search(before))
        ):
            raise ValueError(
                f"follows a malformed number, {head[-len(text) - 8 :].strip()!r}: a digit group "
                "has three digits, and a comma between two numbers needs a space after it"
            )
        start, sign = len(before), ""
        if (match := _SIGN.search(before, max(0, start - 40))) and _is_sign(match, is_math):
            start, sign = match.start("sign"), match["sign"] if len(match["sign"]) == 1 else "−"
        literal = parse_number_literal(sign + text)
        return (start, literal) if literal else None
    word = re.search(r"[가-힣]+\Z", head)
    if not word or not (literal := parse_number_word(word[0])):
        return None
    tens = re.search(r"([가-힣]+) \Z", head[: word.start()])
    if tens and (joined := parse_number_word(tens[1] + word[0])):
        raise ValueError(f"follows part of a number word; write it as one word, {joined.text}")
    return word.start(), literal


def _is_sign(match: re.Match[str], is_math: bool) -> bool:
    """Return whether the matched plus or minus is a sign, as opposed to an operator or a dash."""
    before = match.string[: match.start()].rstrip(f"*{HIDDEN_CHARACTER}")
    if not re.search(r"\s", match["gap"]):
        if before[-1:].isspace() or before.endswith(("&", "\\\\")):
            return True
    elif not is_math:
        return bool(re.search(r"[=≈(]\s*\Z", before)) or (
            match["sign"] == "−" and not _OPERAND.search(before.rstrip(" $"))
        )
    environment = before.rpartition("\\begin{")[2] if "\\begin{" in before else ""
    is_in_matrix = re.match(r"\w*matrix|cases|array", environment) and "\\end{" not in environment
    before = before.rstrip() if is_in_matrix else _ALIGNMENT.sub("", before[-200:])
    if before.endswith("$"):  # the minus opens a formula, or follows one
        return is_math or "$" in match["gap"]
    if before.endswith("|"):  # an even count of bars closes an absolute value
        return before.rpartition("$")[2].count("|") % 2 == 1
    return not _OPERAND.search(before) or bool(re.search(r"\\begin\{\w+\}\Z", before))
