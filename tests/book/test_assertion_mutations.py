"""Mutates the text of the real book, and checks each mutant against the built book's values.

Assertions are checked independently, so one mutant changes one number of every assertion on a
page, and each of those changes must produce a diagnostic of its own.
"""

import re
from itertools import count

import pytest

from bookbuild.core.number_literals import MINUS_SIGNS, NUMBER, parse_number_word
from bookbuild.kernel.serialization import evaluate_expression
from bookbuild.parsing.assertions import (
    ClaimAssertion,
    NumberAssertion,
    TableAssertion,
    apply_edits,
    parse_cell_numbers,
)
from bookbuild.parsing.number_context import flatten_numbers
from bookbuild.parsing.page import parse_page
from bookbuild.parsing.source_map import ANNOTATION, Kind, SourceMap, Span
from bookbuild.pipeline.book import Book
from bookbuild.pipeline.settings_files import read_config
from bookbuild.pipeline.staging import StagingDirectory
from bookbuild.validation.comparison import check_assertion, count_numbers
from support.book_project import REPOSITORY

DOCNAMES = sorted(
    path.relative_to(REPOSITORY).with_suffix("").as_posix()
    for path in REPOSITORY.glob("book/**/*.md")
)


@pytest.fixture(scope="module")
def book(book_html):
    with Book(read_config(REPOSITORY), StagingDirectory(book_html, "").cache_directory) as book:
        yield book


@pytest.fixture(params=DOCNAMES)
def page(request, book):
    return book.pages[request.param]


@pytest.fixture
def values(page, book):
    return book.get_result(page).values


def get_targets(page):
    """Yield the assertion index and the located literals of each asserted number or table cell."""
    for index, assertion in enumerate(page.assertions):
        if isinstance(assertion, NumberAssertion):
            yield index, locate_literals(page.text, assertion.span, assertion.numbers)
        elif isinstance(assertion, TableAssertion):
            for span in (span for row in assertion.cell_spans for span in row):
                cell = ANNOTATION.sub("", page.text[span.start : span.end])
                yield index, locate_literals(page.text, span, parse_cell_numbers(cell) or [])


def locate_literals(text, span, numbers):
    located, position = [], span.start
    for literal in flatten_numbers(numbers):
        digits = literal.text.lstrip(MINUS_SIGNS + "+ ")
        start = text.index(digits, position, span.end)
        located.append((Span(start, start + len(digits)), literal, position))
        position = start + len(digits)
    return located


def mutate_digit(text, span, literal, _):
    """Add two to the last digit, because a value on a rounding boundary matches two literals."""
    digits = text[span.start : span.end]
    if parse_number_word(digits):
        return span, "여덟" if literal.value != 8 else "아홉"
    form = NUMBER.fullmatch(digits)
    if form["infinity"]:
        return span, "1"
    is_fraction = form["fraction"] or form["latex_fraction"]
    pattern = r"\d(?=/|\}\{|\d$)" if is_fraction else r"\d(?=\D*$)"
    index = re.search(pattern, form["digits"] or digits).start()
    return span, digits[:index] + str((int(digits[index]) + 2) % 10) + digits[index + 1 :]


def mutate_sign(text, span, literal, previous_end):
    if not literal.value or parse_number_word(literal.text):
        return mutate_digit(text, span, literal, previous_end)
    if literal.text[0] not in MINUS_SIGNS:
        return Span(span.start, span.start), " −"
    start = text.rindex(literal.text[0], previous_end, span.start)
    return Span(start, start + 1), "+"


def test_book_has_no_mismatch(page, values):
    assert page.diagnostics == []
    for assertion in page.assertions:
        assert check_assertion(page.path, assertion, values[assertion.expression]) == []


@pytest.mark.parametrize("mutate", [mutate_digit, mutate_sign])
def test_every_changed_number_is_a_mismatch(page, values, mutate):
    targets, mutation_count = list(get_targets(page)), 0
    for position in count():
        selected = [(index, located[position]) for index, located in targets if located[position:]]
        if not selected:
            break
        # A cell with an assertion of its own is a target twice.
        edits = {mutate(page.text, *located) for _, located in selected}
        mutant = parse_page(page.path, apply_edits(page.text, edits))
        assert mutant.diagnostics == []
        indices = [index for index, _ in selected]
        for index, assertion in enumerate(mutant.assertions):
            diagnostics = check_assertion(page.path, assertion, values[assertion.expression])
            assert len(diagnostics) == indices.count(index), (assertion, diagnostics)
        assert len(mutant.assertions) == len(page.assertions)
        mutation_count += len(selected)
    assert mutation_count == sum(map(count_numbers, page.assertions))


def test_every_negated_claim_fails(page, values):
    claims = [assertion for assertion in page.assertions if isinstance(assertion, ClaimAssertion)]
    edits = [(claim.annotation, f"{{=not ({claim.expression})}}") for claim in claims]
    mutant = parse_page(page.path, apply_edits(page.text, edits))
    for original, assertion in zip(page.assertions, mutant.assertions, strict=True):
        if isinstance(assertion, ClaimAssertion):
            # The page's namespace is gone, so the stored value stands for the inner expression.
            namespace = {"stored": {"True": True, "False": False}[values[original.expression]]}
            expression = assertion.expression.replace(original.expression, "stored")
            value = evaluate_expression(expression, namespace)
            (diagnostic,) = check_assertion(page.path, assertion, value)
            assert "expected True, actual False" in diagnostic.message


def test_number_without_its_assertion_is_unchecked(page):
    """Remove all annotations, keeping the columns, and expect each formerly asserted number."""
    text = ANNOTATION.sub(lambda match: "\u200b" * len(match[0]), page.text)
    text = re.sub(r"(?m)^( *)\u200b+$", lambda match: " " * len(match[0]), text)
    mutant = parse_page(page.path, text.replace(":given:", ":other:"))
    reported = {
        (diagnostic.line, int(match[2]) + index)
        for diagnostic in mutant.diagnostics
        if (match := re.match(r"unchecked number (.*) \(column (\d+)\)", diagnostic.message))
        for index in range(len(match[1]))
    }
    source = SourceMap(page.text)
    missed = [
        (source.get_line_index(span.start) + 1, literal.text)
        for _, located in get_targets(page)
        for span, literal, _ in located
        if not is_exempt(source, span)
        and (source.get_line_index(span.start) + 1, source.get_column(span.start)) not in reported
    ]
    assert missed == []


def is_exempt(source, span):
    """The documented exemptions that an author may assert all the same."""
    digits, before = source.text[span.start : span.end], source.filled_text[: span.start]
    is_in_script = re.search(r"[_^](?:\{(?:[^{}]|\{[^{}]*\})*)?\Z", before[-200:])
    return (
        re.fullmatch(r"[012](/[12])?|\\[dt]?frac\{[12]\}\{[12]\}|\\infty|∞|inf|[가-힣]+", digits)
        or (is_in_script and source.kinds[span.start] == Kind.MATH and "." not in digits)
        or source.kinds[span.start] == Kind.CODE
        or re.match(r"\d{4}\S*년", source.filled_text[span.start :][:200])
    )
