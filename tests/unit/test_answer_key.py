import math

import pytest

from bookbuild.content.answer_key import ExpectedNumber, describe_precision, find_units
from bookbuild.core.number_literals import parse_number_literal


@pytest.mark.parametrize(
    ("printed", "actual", "value", "tolerance", "precision"),
    [
        ("0.1", 1 - 0.9, 0.1, 0, "without rounding"),
        ("0", 3e-17, 0, 0, "as an integer"),
        ("72", 72.00000001, 72, 2e-8, "as an integer"),
        ("43/96", 43 / 96, 43 / 96, 0, "without rounding"),
        ("1,234,567,890", 1234567890.4, 1234567890.4, 0.5, "rounded to an integer"),
        ("203", 202.7, 202.7, 0.5, "rounded to an integer"),
        ("0.220", 0.2197, 0.2197, 0.0005, "to the third decimal place"),
        ("44.8%", 0.4479, 44.79, 0.05, "to the first decimal place"),
        ("5.6e-10", 5.63e-10, 5.63e-10, 5e-12, "to 2 significant digits"),
        ("∞", math.inf, "Infinity", 0, "without rounding"),
    ],
)
def test_only_a_rounded_answer_has_a_tolerance(printed, actual, value, tolerance, precision):
    number = ExpectedNumber(parse_number_literal(printed), actual)
    scale = 100 if printed.endswith("%") else 1
    assert number.create_target(scale) == (value, pytest.approx(tolerance, rel=1e-5, abs=0))
    assert describe_precision([number], scale) == precision


@pytest.mark.parametrize(
    ("label", "units"),
    [
        ("f (% 단위)", {"%"}),
        ("GDP(만 달러)", {"만"}),
        ("각의 크기(도)", {"도"}),
        ("내트", {"내트"}),
        ("95% 신뢰구간의 폭", set()),
        ("기울기(만 달러당)", set()),
        ("만 달러 단위일 때의 기울기", set()),
    ],
)
def test_label_names_its_unit(label, units):
    assert find_units(label, is_label=True) == units


@pytest.mark.parametrize(
    ("statement", "units"),
    [
        ("인구의 0.1%가 걸린다. 몇 %여야 하는가?", {"%"}),
        ("백분율로 구하라.", {"%"}),
        ("소득을 만 달러 단위로 구하라.", {"만"}),
        ("각은 몇 도인가?", {"도"}),
        ("2비트는 몇 내트인가?", {"내트"}),
        ("엔트로피가 1.5비트다. 교차 엔트로피는?", {"비트"}),
        ("정답률이 90%로 올랐다.", set()),
        ("GDP(만 달러)를 세 구간으로 나눈다. 랭크는?", set()),
        ("소득을 만 달러 단위로 나타낸 직선의 기울기는?", set()),
        ("두 벡터의 각도로 구하라.", set()),
        ("몇 만큼 커지는가?", set()),
    ],
)
def test_statement_gives_a_unit_only_where_it_asks_for_one(statement, units):
    assert find_units(statement, is_label=False) == units
