import json
import math
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bookbuild.core.number_literals import parse_number_literal, parse_number_word

VECTORS = json.loads((Path(__file__).parents[1] / "support/number_vectors.json").read_bytes())


@pytest.mark.parametrize("vector", VECTORS["valid"], ids=lambda vector: vector["text"])
def test_valid_literal_has_value_and_unit(vector):
    literal = parse_number_literal(vector["text"])
    assert (float(literal.value), float(literal.unit)) == (float(vector["value"]), vector["unit"])


@pytest.mark.parametrize("text", VECTORS["invalid"])
def test_invalid_literal_is_rejected(text):
    assert parse_number_literal(text) is None


@pytest.mark.parametrize("vector", VECTORS["matches"], ids=str)
def test_literal_matches_values_that_round_to_it(vector):
    literal = parse_number_literal(vector["text"])
    assert literal.matches_value(vector["actual"]) == vector["matches"]


def test_fraction_matches_nearest_float32_only():
    third = np.float32(1) / 3
    assert parse_number_literal("1/3").matches_value(float(third))
    assert not parse_number_literal("1/3").matches_value(float(np.nextafter(third, 1)))


@pytest.mark.parametrize(
    ("text", "actual", "expected"),
    [
        ("0.251", 0.24567, "0.246"),
        ("−0.9", -1.26, "−1.3"),
        ("-0.9", 1.26, "1.3"),
        ("0.9", -0.01, "0.0"),
        ("+2", 3, "+3"),
        ("1{,}000", 1234567, "1{,}234{,}567"),
        (r"44.8\%", 0.5, r"50.0\%"),
        ("5.6e-10", 1.234e-5, "1.2e-5"),
        (r"5.6 \cdot 10^{-10}", 1.234e-5, r"1.2 \cdot 10^{-5}"),
        ("9.9×10⁻⁷", 1.234e-12, "1.2×10⁻¹²"),
        ("10^6", 10**12, "10^{12}"),
        ("10^6", 1_000_001, None),
        ("43/96", 1 / 32, "1/32"),
        (r"-\tfrac{1}{31}", -1 / 32, r"-\tfrac{1}{32}"),
        ("1/3", math.pi / 7, None),
        ("9만 31", 100_045, "10만 45"),
        ("1.2억", 134_000_000, "1.3억"),
        ("1억 2천만", 234_000_000, "2억 3천만"),
        ("0.5", math.nan, None),
        (r"\infty", 3.0, None),
        ("세", 4, "네"),
        ("열두", 20, "스무"),
        ("셋째", 1, "첫째"),
        ("셋째", 12, "열두째"),
        ("둘", 21, "스물하나"),
        ("세", 100, None),
        ("세", 2.5, None),
    ],
)
def test_value_is_formatted_like_literal(text, actual, expected):
    literal = parse_number_literal(text) or parse_number_word(text)
    assert literal.format_value(actual) == expected


@given(st.sampled_from(["0.25", "1,000", "4.5%", "1.5e3", "9만 31"]), st.floats(-1e9, 1e9))
def test_rounding_format_expresses_any_finite_value(text, actual):
    formatted = parse_number_literal(text).format_value(actual)
    assert parse_number_literal(formatted).matches_value(actual)
