"""Every answer box of the book, in every drill variant, through the site's grader."""

import html
import json
import math
import re
import subprocess
from decimal import Decimal
from fractions import Fraction

import pytest

from bookbuild.content.answer_key import RATIO_UNITS, flatten_list
from bookbuild.parsing.number_context import parse_numbers
from support.book_project import REPOSITORY

FORM = re.compile(r'<form [^>]*?data-answer="([^"]*)"[^>]*?data-key="([^"]*)"')
OTHER_UNITS = {"비트": "내트", "내트": "비트", "도": "라디안", "라디안": "도"}


@pytest.fixture(scope="module")
def boxes(book_html):
    """The page, printed answer and key of each box."""
    found = []
    for path in sorted(book_html.glob("book/**/*.html")):
        text = path.read_text(encoding="utf-8")
        forms = [[*map(html.unescape, form)] for form in FORM.findall(text)]
        assert len(forms) == len(re.findall(r'class="answer[ "]', text))
        found += [(path.stem, printed, json.loads(key)) for printed, key in forms]
    assert found
    return found


def format_decimal(value):
    return f"{Decimal(value.numerator) / value.denominator:f}"


def iter_correct_spellings(literal, value, step, target, key):
    unit = key["unit"].removesuffix("none")
    number = literal.text.removesuffix("%").removesuffix("\\")
    yield from (literal.text, f"약 {number}", f"x = {number}", f" {number.replace('-', '−')} ")
    if not math.isinf(value):
        yield str(target[0])  # the computed value
        yield f"{3 * value.numerator}/{3 * value.denominator}"
        yield f"{number}{unit or '개'}"
        yield f"({number})×√4/2"
        if unit not in RATIO_UNITS and literal.unit:
            yield f"{format_decimal(100 * value)}%"


def iter_near_misses(literal, value, step, target, key):
    if math.isinf(value):
        yield "1e300"
        return
    is_exact = abs(Fraction(target[0]) - value) < step / 10**6
    # A rounded answer is up to half a step from the computed value, and the tolerance adds half.
    offsets = [Fraction(1, 100), Fraction(2, 5), 1] if is_exact else [Fraction(101, 100), 2]
    yield from (format_decimal(value + sign * o * step) for o in offsets for sign in (1, -1))
    if abs(value) > step:
        yield from (format_decimal(factor * value) for factor in (-1, 100))
        yield f"{format_decimal(100 * value if key['unit'] == '%' else value)}%"
    if key["unit"] in OTHER_UNITS:
        yield literal.text + OTHER_UNITS[key["unit"]]


def iter_fields(printed):
    """Yield each field's literal, and its value and last digit in the unit of the box."""
    for literal in flatten_list(parse_numbers(printed)):
        scale = 100 if literal.text.endswith("%") else 1
        yield literal, literal.value * scale, (literal.unit or Fraction(1, 100)) * scale


def grade_cases(cases):
    """Yield each (page, inputs, key) with its grade."""
    process = subprocess.run(
        ["node", REPOSITORY / "tests/support/grade_answers.js"],
        input=json.dumps([case[1:] for case in cases]),
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    )
    assert cases
    return zip(cases, json.loads(process.stdout), strict=True)


def create_cases(boxes, iter_inputs):
    """Return cases in which one field has a generated input, and the others the printed one."""
    cases = []
    for page, printed, key in boxes:
        fields = list(iter_fields(printed))
        texts = [literal.text for literal, _value, _step in fields]
        for index, field in enumerate(fields):
            for text in iter_inputs(*field, key["targets"][index], key):
                cases.append((page, [*texts[:index], text, *texts[index + 1 :]], key))
    return cases


def test_every_spelling_of_each_answer_is_correct(boxes):
    cases = create_cases(boxes, iter_correct_spellings)
    assert [case for case, grade in grade_cases(cases) if grade["verdict"] != "correct"] == []


def test_no_near_miss_is_correct(boxes):
    cases = create_cases(boxes, iter_near_misses)
    unexpected = ("correct", "invalid")
    assert [case for case, grade in grade_cases(cases) if grade["verdict"] in unexpected] == []


def test_each_known_mistake_gets_a_message(boxes):
    cases = [
        (page, [str(value) for value, _tolerance in mistake], key)
        for page, _printed, key in boxes
        for mistake in key["mistakes"]
    ]
    assert [case for case, grade in grade_cases(cases) if "mistakeIndex" not in grade] == []
