"""The number grammar: parsing a literal, comparing it with a value, and formatting a value."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

MINUS_SIGNS = "-−–—‐‑‒﹣－"
SUPERSCRIPT_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
GROUP_SEPARATOR = r"(?:,|\{,\}|\\,|[\u2009\u202f])"

_SIGN = f"[{MINUS_SIGNS}+]"
_INTEGER = rf"(?:[0-9]{{1,3}}(?:{GROUP_SEPARATOR}[0-9]{{3}})+(?![0-9])|[0-9]+)"
_DECIMAL = rf"(?:{_INTEGER}(?:\.[0-9]+)?|\.[0-9]+)"
_POWER = rf"10(?:\^(?:\{{{_SIGN}?[0-9]{{1,4}}\}}|[0-9])|⁻?[{SUPERSCRIPT_DIGITS}]{{1,4}})"
_KOREAN_UNITS = {"백": 10**2, "천": 10**3, "만": 10**4, "억": 10**8, "조": 10**12}
_KOREAN_TERM = rf"{_DECIMAL}(?:[백천]?[만억조]|[백천])"
UNSIGNED_NUMBER = rf"""(?:
    \\[dt]?frac(?P<latex_fraction>\{{{_SIGN}?{_DECIMAL}\}}\{{{_DECIMAL}\}}|[0-9]{{2}})
  | (?P<fraction>{_INTEGER}/{_INTEGER})(?!\.?[0-9])
  | (?P<power>{_POWER})
  | (?P<korean>{_KOREAN_TERM}(?:\ ?{_KOREAN_TERM})*(?:\ ?{_INTEGER}(?!\.?[0-9]))?)
  | (?P<digits>{_DECIMAL})
    (?P<scale>[eE]{_SIGN}?[0-9]{{1,4}} | \s*(?:\\times|×|\\cdot)\s*{_POWER} | (?:\\,)?\\?%)?
  | (?P<infinity>\\infty|∞|inf)
)"""
NUMBER = re.compile(rf"(?P<sign>{_SIGN}\ *)?{UNSIGNED_NUMBER}", re.VERBOSE)

_TO_ASCII = str.maketrans(
    f"{MINUS_SIGNS}⁻{SUPERSCRIPT_DIGITS}", "-" * (len(MINUS_SIGNS) + 1) + "0123456789"
)
_TO_SUPERSCRIPT = str.maketrans("-0123456789", f"⁻{SUPERSCRIPT_DIGITS}")

# Last bits differ between platforms, so a value on a rounding boundary matches both neighbours.
_RELATIVE_TOLERANCE = Fraction(1, 10**13)
_DIGIT_TOLERANCE = Fraction(1, 10**6)
_EXACT_TOLERANCE = Fraction(1, 10**9)
_MAX_DENOMINATOR = 10**5

# Native Korean numerals. A determiner stands before a counter: 세 가지.
_NATIVE_TENS = ("", "열", "스물", "서른", "마흔", "쉰", "예순", "일흔", "여든", "아흔")
_NATIVE_ONES = {
    "determiner": ("", "한", "두", "세", "네", "다섯", "여섯", "일곱", "여덟", "아홉"),
    "noun": ("", "하나", "둘", "셋", "넷", "다섯", "여섯", "일곱", "여덟", "아홉"),
    "ordinal": ("", "한", "두", "셋", "넷", "다섯", "여섯", "일곱", "여덟", "아홉"),
}
_IRREGULAR_WORDS = {"스물": "스무", "한째": "첫째", "두째": "둘째", "스물째": "스무째"}


def _format_word(value: int, form: str) -> str:
    word = _NATIVE_TENS[value // 10] + _NATIVE_ONES[form][value % 10] + "째" * (form == "ordinal")
    return word if form == "noun" else _IRREGULAR_WORDS.get(word, word)


# A word that has several forms, such as 다섯, is recorded as a determiner.
_WORDS = {
    _format_word(value, form): (value, form)
    for form in reversed(_NATIVE_ONES)
    for value in range(1, 100)
} | {"첫": (1, "determiner")}


@dataclass(frozen=True)
class NumberLiteral:
    """One number in the text."""

    text: str
    value: Fraction | float  # a float only when infinite
    unit: Fraction  # the value of the last digit; 0 for a fraction, a power, a word or infinity

    def matches_value(self, actual: float) -> bool:
        """Return whether `actual` rounds to this literal, or equals it if `unit` is 0."""
        if isinstance(actual, float) and not math.isfinite(actual):
            return actual == self.value
        if isinstance(self.value, float):
            return False
        exact = Fraction(actual)
        tolerance = self.unit * (Fraction(1, 2) + _DIGIT_TOLERANCE)
        if isinstance(actual, float):
            tolerance += abs(exact) * (_RELATIVE_TOLERANCE if self.unit else _EXACT_TOLERANCE)
            if not self.unit and _round_to_float32(float(self.value)) == actual:
                return True
        return abs(exact - self.value) <= tolerance

    def format_value(self, actual: float) -> str | None:
        """Return `actual` in this literal's format, or None if that format cannot express it."""
        if isinstance(actual, float) and not math.isfinite(actual):
            return None
        if self.text in _WORDS:
            is_in_range = actual == int(actual) and 1 <= actual < 100
            return _format_word(int(actual), _WORDS[self.text][1]) if is_in_range else None
        form = NUMBER.fullmatch(self.text)
        if not form or form["infinity"]:
            return None
        magnitude = _format_magnitude(form, self.unit, abs(actual))
        if magnitude is None:
            return None
        sign = form["sign"] or ""
        if actual < 0 and re.search("[1-9]", magnitude):
            sign = sign.replace("+", "-") or "-"
        elif "+" not in sign:
            sign = ""
        literal = parse_number_literal(sign + magnitude)
        return sign + magnitude if literal and literal.matches_value(actual) else None


def parse_number_literal(text: str) -> NumberLiteral | None:
    """Return the number that the whole of `text` spells in digits, or None."""
    text = text.strip()
    form = NUMBER.fullmatch(text)
    if not form:
        return None
    value: Fraction | float
    unit = Fraction(0)
    if form["infinity"]:
        value = math.inf
    elif form["power"]:
        value = _parse_scale(form["power"])
    elif form["korean"]:
        if not (parsed := _parse_korean_units(form["korean"])):
            return None
        value, unit = parsed
    elif form["digits"]:
        scale = _parse_scale(form["scale"] or "")
        value, unit = _parse_decimal(form["digits"]) * scale, _get_unit(form["digits"]) * scale
    else:
        terms = form["fraction"] or form["latex_fraction"]
        parts = list(terms) if terms.isdigit() else re.split(r"/|(?<!,)\}\{", terms.strip("{}"))
        numerator, denominator = map(_parse_decimal, parts)
        if not denominator:
            return None
        value = numerator / denominator
    is_negative = (form["sign"] or "+")[0] in MINUS_SIGNS
    return NumberLiteral(text, -value if is_negative else value, unit)


def parse_number_word(text: str) -> NumberLiteral | None:
    """Return the native Korean numeral or ordinal from 1 to 99 that `text` is, or None."""
    return NumberLiteral(text, Fraction(_WORDS[text][0]), Fraction(0)) if text in _WORDS else None


def _parse_decimal(digits: str) -> Fraction:
    return Fraction(re.sub(GROUP_SEPARATOR, "", digits).translate(_TO_ASCII))


def _get_unit(digits: str) -> Fraction:
    return Fraction(1, 10 ** len(digits.partition(".")[2]))


def _parse_scale(suffix: str) -> Fraction:
    """Return the factor of a percent sign, an `e` exponent or a power of ten."""
    if suffix.endswith("%"):
        return Fraction(1, 100)
    suffix = re.sub(f"10(?=[{SUPERSCRIPT_DIGITS}])", "10^", suffix).translate(_TO_ASCII)
    exponent = re.search(r"(-?[0-9]+)\}?$", suffix)
    return Fraction(10) ** int(exponent[1] if exponent else 0)


def _parse_korean_units(text: str) -> tuple[Fraction, Fraction] | None:
    """Return the value and unit of `9만 31`, or None if its terms are not in descending order."""
    total, unit = Fraction(0), None
    # 2천5백만 is one group, (2천 + 5백) × 만.
    for group, group_name in re.findall("([^만억조]+)([만억조]?)", text):
        for digits, name in re.findall(f"({_DECIMAL})([백천]?)", group):
            scale = _KOREAN_UNITS.get(name, 1) * _KOREAN_UNITS.get(group_name, 1)
            term = _parse_decimal(digits) * scale
            if unit is not None and term >= unit:
                return None
            total, unit = total + term, _get_unit(digits) * scale
    return None if unit is None else (total, unit)


def _round_to_float32(value: float) -> float:
    mantissa, exponent = math.frexp(value)
    return math.ldexp(round(mantissa * 2**24), exponent - 24)


def _format_magnitude(form: re.Match[str], unit: Fraction, magnitude: float) -> str | None:
    """Format a non-negative value like the literal that `form` matched."""
    number = Decimal(magnitude)
    if form["power"]:
        return _replace_exponent(form["power"], round(number.log10()) if number else 0)
    if form["korean"]:
        return _format_korean_units(form["korean"], round(Fraction(magnitude) / unit) * unit)
    if not form["digits"]:
        top, bottom = Fraction(magnitude).limit_denominator(_MAX_DENOMINATOR).as_integer_ratio()
        if not math.isclose(top / bottom, magnitude, rel_tol=_RELATIVE_TOLERANCE):
            return None
        if form["fraction"]:
            return f"{top}/{bottom}"
        command = form[0][len(form["sign"] or "") : form.start("latex_fraction")]
        return f"{command}{{{top}}}{{{bottom}}}"
    scale = form["scale"] or ""
    if scale and not scale.endswith("%"):
        decimal_count = len(form["digits"].partition(".")[2])
        mantissa, exponent = f"{number:.{decimal_count}e}".split("e")
        return mantissa + _replace_exponent(scale, int(exponent) if number else 0)
    return _format_decimal(form["digits"], number * (100 if scale else 1)) + scale


def _format_decimal(template: str, number: Decimal) -> str:
    """Format `number` with the decimal count and the group separator of `template`."""
    separator = re.search(GROUP_SEPARATOR, template)
    text = f"{number:,.{len(template.partition('.')[2])}f}"
    return text.replace(",", separator[0] if separator else "")


def _replace_exponent(template: str, exponent: int) -> str:
    if template[0] in "eE":
        return f"{template[0]}{exponent}"
    if "^" in template:
        return f"{template.partition('^')[0]}^{{{exponent}}}"
    return template.rstrip(f"⁻{SUPERSCRIPT_DIGITS}") + str(exponent).translate(_TO_SUPERSCRIPT)


def _format_korean_units(template: str, value: Fraction) -> str:
    """Write `value` with the units of `template`: 90032 like `9만 31` is `9만 32`."""
    terms = re.findall(f"({_DECIMAL})([백천]?)(?=[^만억조]*([만억조]?))([만억조]?)", template)
    parts = []
    for index, (digits, name, group_name, _) in enumerate(terms):
        scale = _KOREAN_UNITS.get(name, 1) * _KOREAN_UNITS.get(group_name, 1)
        count = value / scale if index == len(terms) - 1 else Fraction(value // scale)
        value -= count * scale
        number = Decimal(count.numerator) / count.denominator
        parts.append(_format_decimal(digits, number) + name + terms[index][3])
    return " ".join(parts)
