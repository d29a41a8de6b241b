"""What an answer box accepts: its values, their tolerances and their unit."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from bookbuild.content.messages import _
from bookbuild.core.number_literals import NumberLiteral

# The names that an author may use. html/scripts/units.js converts between them.
RATIO_UNITS = ("%", "천", "만", "백만", "억")
_INFORMATION_UNITS = ("비트", "내트")
UNITS = (
    *(*RATIO_UNITS, *_INFORMATION_UNITS, "바이트", "도", "라디안"),
    *("mm", "cm", "m", "km", "g", "kg", "초", "분", "시간", "일"),
)
_UNIT_SYNONYMS = {r"\%": "%", "퍼센트": "%", "백분율": "%", "°": "도"}
_UNIT = f"({'|'.join(UNITS)})"
# A unit with its noun: 만 달러, but not the rate 만 달러당.
_UNIT_PHRASE = rf"{_UNIT}(?: [가-힣]+(?<!당))?(?: 단위)?"
_UNIT_IN_LABEL = re.compile(rf"(?:\A|\(|, ){_UNIT_PHRASE}(?:\)|\Z)")
# Only a request counts, because a statement also names the units of its data.
_UNIT_IN_STATEMENT = re.compile(
    rf"몇 ?{_UNIT}(?:\b|(?<=%)|(?=인|일까|이|가|여|나|쯤|씩|까지|[을를의에]|으?로))"
    rf"|(?<![\w.]){_UNIT_PHRASE}으?로 (?:구하라|답하라|쓰라|써라|나타내라|적어라|계산하라)"
)
_INFORMATION_MENTION = re.compile(f"({'|'.join(_INFORMATION_UNITS)})")

# A value that an iteration or a finite difference computes is exact within this part of a digit.
_EXACT_DIGIT_FRACTION = Fraction(1, 10**4)
_ROUNDING_TOLERANCE = Fraction(1, 2) + Fraction(1, 10**6)  # a tie may be rounded either way
_MISTAKE_RELATIVE_TOLERANCE = 0.005

type Target = tuple[float | str, float]  # as in html/scripts/grader.js


@dataclass(frozen=True)
class ExpectedNumber:
    literal: NumberLiteral
    actual: float

    @property
    def is_exact(self) -> bool:
        if not self.literal.unit:
            return True
        error = abs(Fraction(self.actual) - Fraction(self.literal.value))
        return error <= self.literal.unit * _EXACT_DIGIT_FRACTION

    def create_target(self, scale: int) -> Target:
        """Return the value and tolerance, multiplied by `scale`."""
        if math.isinf(self.actual):
            return "-Infinity" if self.actual < 0 else "Infinity", 0
        if self.is_exact:
            value = float(self.literal.value * scale)
            return value, 2 * round(abs(self.actual * scale - value), 12) * bool(self.literal.unit)
        # Rounded, so that the last bits of a platform do not reach the page.
        value = float(f"{self.actual * scale:.14g}")
        return value, float(self.literal.unit * _ROUNDING_TOLERANCE * scale)


def create_mistake_target(number: ExpectedNumber, answer: Target, scale: int) -> Target:
    """Return the target of a wrong value, which a reader rounds as the `answer` asks."""
    value, _tolerance = number.create_target(scale)
    if isinstance(value, str) or answer[1]:
        return value, answer[1]
    return value, 0 if number.is_exact else abs(value) * _MISTAKE_RELATIVE_TOLERANCE


def accepts_target(answer: Target, other: Target) -> bool:
    """Return whether the value of `other` would be graded correct."""
    return math.isclose(float(answer[0]), float(other[0]), rel_tol=1e-12, abs_tol=answer[1])


def describe_precision(numbers: list[ExpectedNumber], scale: int) -> str:
    """Return the instruction for how many digits to write."""
    rounded = [number.literal for number in numbers if not number.is_exact]
    if not rounded:
        is_integer = all(number.literal.unit * scale == 1 for number in numbers)
        return _("as an integer") if is_integer else _("without rounding")
    finest = min(rounded, key=lambda literal: literal.unit)
    step = finest.unit * scale
    if step > 1 or re.search("[eE×^]", finest.text):
        digits = abs(round(finest.value / finest.unit))
        return _("to %d significant digits") % len(str(digits))
    if step == 1:
        return _("rounded to an integer")
    ordinals = _("first second third fourth fifth sixth seventh eighth ninth").split()
    decimal_count = len(str(step.denominator)) - 1
    if decimal_count > len(ordinals):
        return _("to %d decimal places") % decimal_count
    return _("to the %s decimal place") % ordinals[decimal_count - 1]


def find_units(text: str, *, is_label: bool) -> set[str]:
    """Return the units that a box's label or a problem statement asks for."""
    for synonym, name in _UNIT_SYNONYMS.items():
        text = text.replace(synonym, name)
    patterns = [_UNIT_IN_STATEMENT, _UNIT_IN_LABEL] if is_label else [_UNIT_IN_STATEMENT]
    matches = (match for pattern in patterns for match in pattern.finditer(text))
    requested = {name for match in matches for name in match.groups() if name}
    return requested or set(_INFORMATION_MENTION.findall(text))


def flatten_list(value: Any) -> Iterator[Any]:
    if isinstance(value, list):
        for item in value:
            yield from flatten_list(item)
    else:
        yield value
