"""Writes actual values into the source text of a number, a vector or a matrix."""

import re
from typing import Any

from bookbuild.core.number_literals import MINUS_SIGNS
from bookbuild.parsing.assertions import Edit, apply_edits
from bookbuild.parsing.number_context import Numbers, flatten_numbers
from bookbuild.parsing.source_map import Span

_SIGN = re.compile(rf"[{MINUS_SIGNS}+] *|&(?:minus|ndash|mdash);")
_LAYOUT = re.compile(r"\\\\\[\w+\]|\\phantom\{-\}")


def rewrite_numbers(text: str, numbers: Numbers, value: Any, minus: str) -> str | None:
    """Return `text`, which spells `numbers`, with each mismatched literal replaced.

    A number that becomes negative gets the sign `minus`. Return None if `value` has another number
    of elements, or if an element cannot be written in its literal's format.
    """
    literals, items = flatten_numbers(numbers), _flatten_value(value)
    if len(literals) != len(items):
        return None
    searchable = _LAYOUT.sub(lambda match: " " * len(match[0]), text)
    edits: list[Edit] = []
    position = 0
    for literal, item in zip(literals, items, strict=True):
        old_sign, old_digits = _split_sign(literal.text)
        start = searchable.find(old_digits, position)
        if start < 0 or not isinstance(item, int | float):
            return None
        signs = list(_SIGN.finditer(searchable, position, start))
        position = start + len(old_digits)
        if literal.matches_value(item):
            continue
        if (formatted := literal.format_value(item)) is None:
            return None
        sign, digits = _split_sign(formatted)
        if not old_sign:
            digits = minus + digits if sign else digits
        elif sign != old_sign:
            sign = minus if sign == "-" else sign
            edits.append((Span(*signs[-1].span()), sign))
        edits.append((Span(start, position), digits))
    return apply_edits(text, edits)


def _split_sign(text: str) -> tuple[str, str]:
    end = match.end() if (match := _SIGN.match(text)) else 0
    return text[:end], text[end:]


def _flatten_value(value: Any) -> list[Any]:
    if not isinstance(value, list):
        return [value]
    return [element for item in value for element in _flatten_value(item)]
