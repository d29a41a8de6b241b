"""Computes the edits that make a page's numbers and tables match their actual values."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from bookbuild.core.diagnostics import Diagnostic
from bookbuild.core.number_literals import MINUS_SIGNS, NumberLiteral, parse_number_word
from bookbuild.core.particles import correct_particle
from bookbuild.parsing.assertions import Edit, NumberAssertion, TableAssertion, apply_edits
from bookbuild.parsing.page import Page
from bookbuild.parsing.source_map import ANNOTATION, FILLER, Kind, SourceMap, Span
from bookbuild.validation.comparison import check_assertion, format_table_rows
from bookbuild.validation.rewriting import rewrite_numbers

_SENTENCE_END = re.compile(r"[.?!]\**\s|\n")
# Where a minus sign can be inserted without parentheses or a change of operator.
_SIGN_POSITION = re.compile(r"(?:^|[$=<>(\[{,&]|\\(?:approx|to|[lg]eq?)|\\\\)\s*\Z")
_DENOMINATOR = re.compile(rf"/[\d,]+{FILLER}*|\}}\{{(?:[\d{FILLER}]|\{{,\}})+\}}")
_FOLLOWING_WORD = re.compile(r"(?:\)(?=\$))?([$*`]*[가-힣]*)")


def compute_edits(page: Page, values: Mapping[str, Any]) -> tuple[list[Edit], list[Diagnostic]]:
    """Return the edits of `page.text`, and a note for each sentence and table that they change.

    A claim is never edited, nor is a number whose format cannot express its actual value.
    """
    source = SourceMap(page.text)
    edits: list[Edit] = []
    notes = []
    changes: dict[Span, list[Edit]] = defaultdict(list)  # by sentence
    for assertion in page.assertions:
        value = values[assertion.expression]
        if not check_assertion(page.path, assertion, value):
            continue
        if isinstance(assertion, TableAssertion):
            if table_edits := list(_edit_table(source, assertion, value)):
                edits += table_edits
                notes.append(Diagnostic(page.path, assertion.line, f"table {assertion.expression}"))
        elif isinstance(assertion, NumberAssertion):
            old = page.text[assertion.span.start : assertion.span.end]
            if new := _format_numbers(source, assertion, value):
                edits += [(assertion.span, new), *_edit_particle(source, assertion, old, new)]
                change = (assertion.span, f"⟨{old} → {new}⟩")
                changes[_find_sentence(source, assertion.span)].append(change)
    notes += [_describe_changes(page, source, *item) for item in changes.items()]
    return edits, sorted(notes)


def _format_numbers(source: SourceMap, assertion: NumberAssertion, value: Any) -> str | None:
    span, numbers = assertion.span, assertion.numbers
    old, after = source.text[span.start : span.end], source.text[assertion.annotation.end :]
    if parse_number_word(old):
        return _format_word(old, after, value)
    kind = source.kinds[span.end - 1]
    new = rewrite_numbers(old, numbers, value, "−" if kind == Kind.PROSE else "-")
    if new and isinstance(numbers, NumberLiteral) and value < 0 <= numbers.value:
        before = source.filled_text[source.get_region(span.start).start : span.start]
        follows_operator = (
            not _SIGN_POSITION.search(before)
            if kind == Kind.MATH
            else before.rstrip().endswith((*MINUS_SIGNS, "+"))
        )
        if after.startswith(("^", "²")) or (follows_operator and not old.startswith("+")):
            return None
    return new


def _format_word(old: str, after: str, value: Any) -> str | None:
    # 다섯 is both a determiner and a noun, so the form follows from what comes after it.
    template = "셋째" if old.endswith("째") else "세" if re.match(r"\** ", after) else "셋"
    if old.endswith(("하나", "둘", "셋", "넷", "스물")):
        template = "셋"
    literal = parse_number_word(template)
    new = literal.format_value(value) if literal and isinstance(value, int | float) else None
    return "첫" if new == "한" and after.startswith(" 번째") else new


def _edit_particle(
    source: SourceMap, assertion: NumberAssertion, old: str, new: str
) -> Iterator[Edit]:
    if source.text.endswith("/", 0, assertion.span.start):
        return  # a fraction is read denominator first, so its numerator decides the particle
    denominator = _DENOMINATOR.match(source.filled_text, assertion.annotation.end)
    position = denominator.end() if denominator else assertion.annotation.end
    word = _FOLLOWING_WORD.match(source.text, position)
    # A particle that disagreed with the old number belongs to some other word.
    if word and correct_particle(old, word[1]) == word[1] != correct_particle(new, word[1]):
        yield Span(*word.span(1)), correct_particle(new, word[1])


def _edit_table(source: SourceMap, table: TableAssertion, value: Any) -> Iterator[Edit]:
    rows = table.cell_spans
    is_table = isinstance(value, dict) and "columns" in value
    if not is_table or any(len(row) != len(value["columns"]) for row in rows):
        return
    last_index = table.line + len(table.rows)
    last_line = source.get_line_span(last_index, last_index + 1)
    if ANNOTATION.search(source.text, table.annotation.end, last_line.end):
        return  # rewriting its cells would discard their own annotations
    actual_rows = format_table_rows(table, value)
    for spans, cells in zip(rows, actual_rows, strict=False):
        for span, cell in zip(spans, cells, strict=True):
            if source.text[span.start : span.end] != cell:
                yield span, cell
    if len(actual_rows) < len(rows):
        last_kept = source.get_line_span(table.line, table.line + len(actual_rows))
        yield Span(last_kept.end, last_line.end), ""
    margin = re.split(r"[^\s>]", source.text[last_line.start : last_line.end])[0]
    if added := "".join(f"\n{margin}| {' | '.join(row)} |" for row in actual_rows[len(rows) :]):
        yield Span(last_line.end, last_line.end), added


def _find_sentence(source: SourceMap, span: Span) -> Span:
    text = source.filled_text
    start = max((m.end() for m in _SENTENCE_END.finditer(text, 0, span.start)), default=0)
    end = _SENTENCE_END.search(text, span.end)
    return Span(start, end.end() if end else len(text))


def _describe_changes(
    page: Page, source: SourceMap, sentence: Span, changes: list[Edit]
) -> Diagnostic:
    text = apply_edits(page.text[: sentence.end], changes)[sentence.start :]
    line = source.get_line_index(sentence.start) + 1
    return Diagnostic(page.path, line, " ".join(ANNOTATION.sub("", text).split()))
