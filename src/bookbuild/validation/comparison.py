"""Compares one assertion with its actual value."""

import html
import math
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import zip_longest
from typing import Any

from math_core import LatexError, LatexToMathML

from bookbuild.core.diagnostics import Diagnostic
from bookbuild.core.number_literals import NumberLiteral
from bookbuild.parsing.assertions import (
    Assertion,
    ClaimAssertion,
    NumberAssertion,
    TableAssertion,
    parse_cell_numbers,
)
from bookbuild.parsing.number_context import Numbers, flatten_numbers
from bookbuild.validation.rewriting import rewrite_numbers

_EMPTY_CELLS = ("", "-", "–", "—")
_MAX_REPR_LENGTH = 200


def check_assertion(path: str, assertion: Assertion, value: Any) -> list[Diagnostic]:
    """Return every mismatch. `value` is encoded as in `bookbuild.kernel.serialization`."""
    expression = assertion.expression
    if isinstance(value, dict) and "error" in value:
        return [Diagnostic(path, assertion.line, f"{{={expression}}} failed: {value['error']}")]
    if isinstance(assertion, TableAssertion):
        return _check_table(path, assertion, value)
    if isinstance(assertion, NumberAssertion):
        messages = [expression + text for text in _find_mismatches(assertion.numbers, value)]
    elif value == "True":
        messages = []
    else:
        actual = value if value == "False" else f"{_truncate_repr(value)}, not a bool"
        claim = " ".join(assertion.text.split())
        messages = [f"claim [{claim}]: {expression}: expected True, actual {actual}"]
    return [
        Diagnostic(path, assertion.line, f"{message} (column {assertion.column})")
        for message in messages
    ]


def count_numbers(assertion: Assertion) -> int:
    if isinstance(assertion, ClaimAssertion):
        return 0
    if isinstance(assertion, NumberAssertion):
        return len(flatten_numbers(assertion.numbers))
    cells = [cell for row in [assertion.header, *assertion.rows] for cell in row]
    return sum(len(flatten_numbers(parse_cell_numbers(cell) or [])) for cell in cells)


def format_table_rows(assertion: TableAssertion, value: dict[str, Any]) -> list[list[str]]:
    """Return the cells of the actual table, header first, in the formats of the expected one."""
    expected_rows = [assertion.header, *assertion.rows]
    result = []
    for index, actual_row in enumerate([value["columns"], *value["rows"]]):
        # An additional row takes its formats from the last expected row.
        cells = expected_rows[min(index, len(expected_rows) - 1)][: len(actual_row)]
        result.append([_format_cell(*pair) for pair in zip_longest(cells, actual_row)])
    return result


def _find_mismatches(numbers: Numbers, value: Any, index: str = "") -> Iterator[str]:
    if isinstance(numbers, NumberLiteral):
        if not isinstance(value, int | float):
            yield f"{index}: expected {numbers.text}, actual {_truncate_repr(value)}, not a number"
        elif not numbers.matches_value(value):
            yield f"{index}: expected {numbers.text}, actual {numbers.format_value(value) or value}"
        return
    if isinstance(value, list) and not any(isinstance(item, list) for item in value):
        # A one-dimensional array may be written as a row or as a column.
        rows = [row for row in numbers if isinstance(row, list)]
        if len(rows) == 1 or (rows and all(len(row) == 1 for row in rows)):
            numbers = [number for row in rows for number in row]
    if not isinstance(value, list) or len(value) != len(numbers):
        yield f"{index}: expected {len(numbers)} elements, actual {_truncate_repr(value)}"
        return
    for position, (number, item) in enumerate(zip(numbers, value, strict=True)):
        yield from _find_mismatches(number, item, f"{index}[{position}]")


def _check_table(path: str, table: TableAssertion, value: Any) -> list[Diagnostic]:
    if not isinstance(value, dict):
        message = f"{table.expression} must be a DataFrame or a dict of columns"
        return [Diagnostic(path, table.line, f"{message}: {_truncate_repr(value)}")]
    mismatches: list[tuple[int, str]] = []
    if len(table.rows) != len(value["rows"]):
        message = f"expected {len(table.rows)} rows, actual {len(value['rows'])}"
        mismatches.append((table.line, message))
    actual_rows = format_table_rows(table, value)
    rows = zip([table.header, *table.rows], [value["columns"], *value["rows"]], strict=False)
    for index, (cells, items) in enumerate(rows):
        line = table.line + index + bool(index)
        row = f"row {index} ({''.join(cells[:1])})" if index else "header"
        if len(cells) != len(items):
            mismatches.append((line, f"{row}: expected {len(cells)} columns, actual {len(items)}"))
        columns = zip(value["columns"], cells, items, actual_rows[index], strict=False)
        mismatches += [
            (line, f"{row}, column {name}: expected {cell}, actual {actual}")
            for name, cell, item, actual in columns
            if not _matches_cell(cell, item)
        ]
    lines = [f"| {' | '.join(cells)} |" for cells in actual_rows]
    width = len(value["columns"])
    lines.insert(1, table.delimiter_row if len(table.header) == width else "|---" * width + "|")
    detail = "\n".join(["The actual table:", "", *lines])
    last = max(mismatches, default=None)
    return [
        Diagnostic(
            path, line, f"table {table.expression}, {message}", detail * ((line, message) == last)
        )
        for line, message in mismatches
    ]


def _matches_cell(cell: str, value: Any) -> bool:
    if isinstance(value, str):
        return cell == value or _normalize_label(cell) == _normalize_label(value)
    if _is_missing(value):
        return cell in _EMPTY_CELLS
    numbers = parse_cell_numbers(cell)
    return numbers is not None and not any(_find_mismatches(numbers, value))


def _format_cell(cell: str | None, value: Any) -> str:
    """Return the text of a cell that matches `value`, formatted like `cell` where possible."""
    if cell is not None and _matches_cell(cell, value):
        return cell
    if isinstance(value, str):
        return value.replace("|", r"\|")
    if _is_missing(value):
        return "—"
    numbers, minus = parse_cell_numbers(cell or ""), "-" if "$" in (cell or "") else "−"
    if cell and numbers and (text := rewrite_numbers(cell, numbers, value, minus)):
        return text
    if isinstance(value, list):
        return f"({', '.join(_format_cell(None, item) for item in value)})"
    return f"{value:.6f}" if isinstance(value, float) else str(value)


def _is_missing(value: Any) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))


@cache
def _normalize_label(label: str) -> str:
    """Remove the markup and spacing of `label`, so that `$\\theta_0$` equals `θ₀`."""

    def convert_formula(formula: re.Match[str]) -> str:
        try:
            mathml = LatexToMathML().convert_with_local_state(formula[1], displaystyle=False)
        except LatexError:
            return formula[0]
        return html.unescape(re.sub("<[^>]*>", "", mathml))

    text = re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", re.sub(r"\$([^$]+)\$", convert_formula, label))
    text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("∣", "|")
    return re.sub(r"[\s*`\\\u2061-\u2064\ufe00]", "", text)


def _truncate_repr(value: Any) -> str:
    text = "a table" if isinstance(value, dict) else repr(value)
    return text if len(text) <= _MAX_REPR_LENGTH else text[:_MAX_REPR_LENGTH] + "…"
