"""Parses annotations: `0.65{=loss}`, `[words]{=condition}`, `{=table}` and `{given}`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from bookbuild.parsing.expressions import validate_expression
from bookbuild.parsing.markers import get_markers
from bookbuild.parsing.number_context import Numbers, parse_numbers, read_trailing_numbers
from bookbuild.parsing.source_map import ANNOTATION, HIDDEN_CHARACTER, Kind, SourceMap, Span

CHECKED_TABLE = "checked"  # the class of an asserted table

_CLOSING_MARKUP = f"$`*_{HIDDEN_CHARACTER}"
_LATEX_ARGUMENT = re.compile(r"(?:[_^]|\\(?:overset|underset|stackrel|text|math[a-z]+))\Z")
_MISTYPED = re.compile(r"(?<!\\)\{\s*(?:=(?!\})|(?i:given)\s*\})")
_MISTYPED_IN_PROSE = re.compile(r"(?<=[\d%\]])\{")
# A matrix, a vector, digits in groups, or else a word.
_REJECTED_OPERAND = re.compile(
    r"(?:\\begin\{(\w*matrix)\}(?:(?!\\begin).)*\\end\{\1\}|[(\[][^()\[\]]*[)\]]|(?:\d+ )+\d+"
    r"|[^\s{}]*)\$?\s?\Z",
    re.DOTALL,
)
_NUMBER_TAIL = re.compile(r"\.?\d|[eE][-−+]?\d")

type Edit = tuple[Span, str]


@dataclass(frozen=True)
class NumberAssertion:
    line: int
    column: int
    expression: str
    numbers: Numbers
    span: Span  # of the numbers in `Page.text`, from the sign on
    annotation: Span


@dataclass(frozen=True)
class ClaimAssertion:
    line: int
    column: int
    expression: str
    text: str
    annotation: Span


@dataclass(frozen=True)
class TableAssertion:
    line: int  # of the header; the delimiter row and the rows follow
    expression: str
    header: list[str]
    delimiter_row: str
    rows: list[list[str]]
    cell_spans: list[list[Span]]  # the header's, then each row's
    annotation: Span


Assertion = NumberAssertion | ClaimAssertion | TableAssertion


@dataclass
class Annotations:
    """What `parse_annotations` found."""

    assertions: list[Assertion] = field(default_factory=list)
    edits: list[Edit] = field(default_factory=list)  # replace the annotations by markers
    covered: list[Span] = field(default_factory=list)  # annotations and the text that they cover
    errors: list[tuple[int, str]] = field(default_factory=list)  # offsets and messages


def parse_annotations(source: SourceMap) -> Annotations:
    result = Annotations()
    for match in ANNOTATION.finditer(source.text):
        if _can_hold_annotation(source, match.start(), (Kind.PROSE, Kind.MATH, Kind.CODE)):
            span, is_code = Span(*match.span()), source.kinds[match.start()] == Kind.CODE
            try:
                _parse_annotation(source, span, match["expression"], result)
            except ValueError as error:
                if is_code:  # braces that follow no number are part of the code
                    continue
                result.errors.append((span.start, f"{match[0]} {error}"))
                result.covered.append(Span(_find_operand_start(source, span.start), span.start))
            result.edits.append((span, ""))
            result.covered.append(span)
    _find_mistyped_annotations(source, result)
    return result


def parse_cell_numbers(cell: str) -> Numbers | None:
    """Return the numbers that the table cell spells, ignoring emphasis and dollar signs."""
    return parse_numbers(re.sub("[$`*]", "", cell))


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Replace each span of `text`. The spans must not overlap."""
    parts, position = [], 0
    for span, replacement in sorted(edits, key=lambda edit: edit[0]):
        parts += [text[position : span.start], replacement]
        position = span.end
    return "".join([*parts, text[position:]])


def _can_hold_annotation(source: SourceMap, offset: int, kinds: tuple[Kind, ...]) -> bool:
    kind = source.kinds[offset]
    if kind not in kinds or any(drill.start <= offset < drill.end for drill in source.drills):
        return False
    return kind != Kind.MATH or not _LATEX_ARGUMENT.search(source.text, max(0, offset - 20), offset)


def _find_operand_start(source: SourceMap, offset: int) -> int:
    """Return where the text begins that a rejected annotation at `offset` was meant to check."""
    start = source.get_region(offset).start
    return start + len(_REJECTED_OPERAND.sub("", source.text[start:offset], count=1))


def _parse_annotation(
    source: SourceMap, annotation: Span, expression: str | None, result: Annotations
) -> None:
    if expression is not None:
        expression = expression.strip()
        validate_expression(expression)
    region = source.get_region(annotation.start)
    if region == annotation:
        _parse_block_annotation(source, annotation, expression, result)
        return
    head = source.get_visible_text(region.start, annotation.start).rstrip(_CLOSING_MARKUP)
    end = region.start + len(head)
    kind = source.kinds[end - 1] if head else Kind.HIDDEN
    if not expression and kind == Kind.MATH and source.kinds[annotation.start] != Kind.MATH:
        start = len(source.kinds[:end].rstrip(Kind.MATH))
        source.set_given(Span(start, end))
        return
    # An earlier annotation ends an operand, whatever its expression contains.
    head = ANNOTATION.sub(lambda match: "}" * len(match[0]), head)
    if found := read_trailing_numbers(head, is_math=kind == Kind.MATH):
        span = Span(region.start + found[0], region.start + found[1])
        if end == annotation.start and _NUMBER_TAIL.match(source.text, annotation.end):
            raise ValueError("is inside a number; put it after the last digit")
        markers = get_markers(len(result.assertions) if expression else None)
        opening = span.start + _get_marker_index(source.text[span.start : span.end])
        result.edits += [(Span(opening, opening), markers[0]), (Span(end, end), markers[1])]
        result.covered.append(span)
        if expression:
            line, column = source.get_line_index(span.start) + 1, source.get_column(span.start)
            assertion = NumberAssertion(line, column, expression, found[2], span, annotation)
            result.assertions.append(assertion)
    elif expression and kind == Kind.PROSE and head.endswith("]"):
        _parse_claim(source, Span(region.start, end), annotation, expression, result)
    else:
        raise ValueError(
            "must directly follow a number, a vector or matrix of numbers, a number word, or "
            + ("a [claim] outside a formula" if expression else "a formula's closing $")
        )


def _get_marker_index(text: str) -> int:
    """Return where the opening marker goes: after any emphasis that follows the sign."""
    match = re.match(r"(?:&\w+;|[^\w\\(\[.])*[*_`$]", text)
    return match.end() if match else 0


def _parse_claim(
    source: SourceMap, head: Span, annotation: Span, expression: str, result: Annotations
) -> None:
    depth = 0
    text = ANNOTATION.sub(lambda match: " " * len(match[0]), source.text[head.start : head.end])
    for start, character in reversed(list(enumerate(text, head.start))):
        if source.kinds[start] == Kind.PROSE:
            depth += (character == "]") - (character == "[")
        if depth == 0:
            break
    claim = ANNOTATION.sub("", source.text[start + 1 : head.end - 1])
    if depth or not claim.strip():
        raise ValueError("must follow a claim in square brackets: [words]{=condition}")
    result.edits += [(Span(start, start + 1), ""), (Span(head.end - 1, head.end), "")]
    line, column = source.get_line_index(start) + 1, source.get_column(start)
    result.assertions.append(ClaimAssertion(line, column, expression, claim, annotation))


def _parse_block_annotation(
    source: SourceMap, annotation: Span, expression: str | None, result: Annotations
) -> None:
    line_index = source.get_line_index(annotation.start)
    block = source.annotated_blocks.get(line_index)
    if not expression:
        if not block:
            raise ValueError("needs a paragraph, list, formula or table on the next line")
        source.set_given(block)
        return
    if not block or not (cell_spans := source.tables.get(line_index + 1)):
        raise ValueError("on a line of its own must have a Markdown table directly below it")
    if line_index in source.interrupting_lines:
        raise ValueError("continues the paragraph above it; leave a blank line above it")
    header, *rows = (
        [ANNOTATION.sub("", source.text[cell.start : cell.end]) for cell in row]
        for row in cell_spans
    )
    delimiters = source.get_line_span(line_index + 2, line_index + 3)
    delimiter_row = source.text[delimiters.start : delimiters.end].strip(" \t>")
    result.covered.append(block)
    result.edits.append((Span(annotation.end, annotation.end), f"{{.{CHECKED_TABLE}}}"))
    result.assertions.append(
        TableAssertion(
            line_index + 2, expression, header, delimiter_row, rows, cell_spans, annotation
        )
    )


def _find_mistyped_annotations(source: SourceMap, result: Annotations) -> None:
    text = apply_edits(
        source.text,
        ((span, " " * (span.end - span.start)) for span, marker in result.edits if not marker),
    )
    offsets = {
        match.start()
        for pattern, kinds in (
            (_MISTYPED, (Kind.PROSE, Kind.MATH)),
            (_MISTYPED_IN_PROSE, (Kind.PROSE,)),
        )
        for match in pattern.finditer(text)
        if _can_hold_annotation(source, match.start(), kinds)
    }
    for offset in offsets:
        excerpt = re.split(r"(?<=\})|\n", text[offset : offset + 40])[0]
        message = (
            f"mistyped assertion {excerpt!r}: write 0.5{{=expression}} or 0.5{{given}}, with no "
            "space before = and no braces in the expression"
        )
        result.errors.append((offset, message))
        result.covered.append(Span(_find_operand_start(source, offset), offset + len(excerpt)))
