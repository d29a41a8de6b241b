"""From a line of Markdown and a Python value to diagnostics, without Sphinx or a kernel."""

import json
import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bookbuild.kernel.serialization import evaluate_expression
from bookbuild.parsing.markers import get_assertion_indices, strip_markers
from bookbuild.parsing.page import Block, parse_page
from bookbuild.validation.comparison import check_assertion


def check_text(text, value):
    page = parse_page("page.md", text)
    assert page.assertions or page.diagnostics
    diagnostics = list(page.diagnostics)
    for assertion in page.assertions:
        actual = json.loads(
            json.dumps(evaluate_expression(assertion.expression, {"v": value, "np": np}))
        )
        diagnostics += check_assertion("page.md", assertion, actual)
    return diagnostics


@pytest.mark.parametrize(
    ("text", "matching", "mismatching"),
    [
        ("0.650356{=v}", 0.65035569, 0.6503566),
        ("–0.25{=v}", -0.25, 0.25),
        ("&minus;0.25{=v}", -0.25, 0.25),
        ("−**0.25**{=v}", -0.25, 0.25),
        ("$-$0.25{=v}", -0.25, 0.25),
        ("값은 − 0.25{=v}", -0.25, 0.25),
        (r"$x \approx - 0.25{=v}$", -0.25, 0.25),
        (r"$-\,\mathbf{0.25}{=v}$", -0.25, 0.25),
        ("$|-3{=v}|$", -3, 3),
        ("$|x|-3{=v}$", 3, -3),
        (r"$\theta-3{=v}$", 3, -3),
        ("$0.448{given}-0.25{=v}$", 0.25, -0.25),
        ("$$\n\\begin{aligned} a \\\\\n& - 3{=v} \\end{aligned}\n$$", 3, -3),
        (r"$\begin{bmatrix} a & - 3{=v} \end{bmatrix}$", -3, 3),
        ("2–5{=v}개", 5, -5),
        (r"$9\,031{=v}$", 9031, 31),
        ("9만 31{=v}명", 90031, 31),
        ("9.9×10⁻⁷{=v}", 9.9e-7, 9.9),
        (r"$\sigma^2/4{=v}$", 4, 0.5),
        ("1/3{=v}", np.float32(1) / 3, np.float32(0.3333)),
        ("세{=v} 가지", 3, 3.2),
        ("열두{=v} 개", 12, 2),
        ("셋째{=v}", 3, 4),
        ("[더 작다]{=v < 3}", np.float64(2), 3),
        ("**[구간 $[0, 1)$에 든다]{=0 <= v < 1}**", 0.5, 1),
        ("[0.5{=v[0]}보다\n크다]{=v[1] > v[0]}", [0.5, 1], [0.5, 0]),
        ("[맞다]{=v}", True, 1),
        ("[1, 2]{=v}", [1, 2], True),
        ("| a |\n|---|\n| 3{=v | 1} |", 2, 4),
        ("{=v}\n| a |\n|---|\n| $\\mathbf{1.5}$ |\n1. 항목", {"a": [1.5]}, {"a": [1.6]}),
        ("> :::{note} 제목 3{=v}\n> 글\n> :::", 3, 4),
        ("```{code-cell}\n:figure: f\n:caption: 글\n:alt: '점: 3{=v}개'\npass\n```", 3, 4),
        ("31{=v}개", np.int64(31), 32),
        ("3,291{=v}", 3291, 291),
        ("$1{,}000{=v}$", 1000, 0),
        ("값은 −0.9{=v}", -0.9, 0.9),
        ("$x = - 0.9{=v}$", -0.9, 0.9),
        ("$10{given} - 0.9{=v}x$", 0.9, -0.9),
        ("- 0.9{=v}", 0.9, -0.9),
        ("**0.5**{=v}", 0.5, 0.6),
        ("$p = 0.5${=v}", 0.5, 0.6),
        ("`rate=0.001`{=v}", 0.001, 0.002),
        ("44.8%{=v}", 43 / 96, 44.8),
        ("5.6e-10{=v}", 5.63e-10, 5.63e-9),
        (r"$5.6 \times 10^{-10}{=v}$", 5.63e-10, 5.66e-10),
        (r"$\frac{43}{96}{=v}$", 43 / 96, 0.4479),
        ("1/60{=v}", 1 / 60, 60),
        ("$10^{6}{=v}$", 10**6, 10**6 + 1),
        (r"$\infty{=v}$", math.inf, 1e308),
        ("0.000000{=v}", -1e-17, math.nan),
        ("1{=v}", 1.0, True),
        ("1000000000000001{=v}", 10**15 + 1, 10**15),
        (r"$(3,\, -4, 1){=v}$", pd.Series([3, -4, 1]), [3, -4]),
        (
            "$\\begin{bmatrix} 2 & 1 \\\\\n 6 & 4 \\end{bmatrix}{=v}$",
            [[2, 1], [6, 4]],
            [2, 1, 6, 4],
        ),
        (r"$\begin{pmatrix} 2 \\ 6 \end{pmatrix}{=v}$", np.array([2, 6]), np.array([6, 2])),
    ],
)
def test_literal_matches_only_its_value(text, matching, mismatching):
    assert check_text(text, matching) == []
    assert check_text(text, mismatching)


@given(st.floats(-1e6, 1e6), st.integers(0, 6))
def test_rounded_value_matches_and_two_units_away_does_not(value, decimal_count):
    text = f"{value:.{decimal_count}f}{{=v}}"
    assert check_text(text, value) == []
    assert check_text(text, value + 2 * 10.0**-decimal_count)


@pytest.mark.parametrize("value", [np.nextafter(0.125, 0), 0.125, np.nextafter(0.125, 1)])
def test_rounding_boundary_matches_both_neighbours(value):
    assert check_text("0.12{=v} 0.13{=v}", value) == []
    assert len(check_text("0.11{=v} 0.14{=v}", value)) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0.5{=0.5}", "only a literal"),
        ("0.999{=float(0.999)}", "only a literal"),
        ("(3, -2){=np.array([3, -2], dtype=float)}", "only a literal"),
        ("[같다]{=v == v}", "with itself"),
        ("9,31{=v}", "malformed number"),
        (r"$9\,31{=v}$", "malformed number"),
        ("1 031{=v}", "malformed number"),
        ("열 두{=v} 개", "one word"),
        ("1{=v}2", "inside a number"),
        ("$0.99 { =v}$", "mistyped"),
        (r"$0.99\%{=len({1})}$", "mistyped"),
        ("0.5{v}이다", "mistyped"),
        ("0.5{=v 이다", "mistyped"),
        ("$2{ given }$", "mistyped"),
        ("[크다]{v > 1}", "mistyped"),
        ("크다]{=v > 1}", "square brackets"),
        ("{given}\n\n3개", "next line"),
        ("0.5{=v +}", "not a Python expression"),
        ("0.5{=w}", "NameError"),
        (r"$\sqrt{2}{=v}$", "directly follow a number"),
        ("0.5 {=v}", "directly follow a number"),
        ("{=v}\n\n표가 아니다", "table directly below"),
        ("0.5{=np.random.default_rng().random()}", "changes each time"),
    ],
)
def test_invalid_assertion_is_rejected(text, cause):
    assert cause in check_text(text, 0.5)[0].message


@pytest.mark.parametrize(
    "operand", ["3.5", "(3, -4)", "$[3, 4]$", r"$\begin{bmatrix} 3 & 4 \\ 5 & 6 \end{bmatrix}$"]
)
def test_rejected_assertion_is_reported_once_and_covers_only_its_operand(operand):
    first, second = check_text(f"0.7 그리고 {operand}{{=v +}}", 0.5)
    assert "unchecked number 0.7" in first.message and "not a Python expression" in second.message


def test_annotations_are_removed_and_other_braces_kept():
    code = '::::{note}\n```python\nf"1{=a}"\n```\n::::\n'
    page = parse_page("page.md", code + r"0.5{=v}, 0.001{given}, $\underbrace{a}_{=0}$")
    assert strip_markers("\n".join(page.lines)) == code + r"0.5, 0.001, $\underbrace{a}_{=0}$"
    assert page.expressions == ["v"]


TABLE = "{=v}\n| 나라 | $\\theta_0$ |\n|---|--:|\n| **한국** | 0.50 |\n| 일본 | $-1.25$ |\n"


def create_frame(values=(0.5, -1.25), names=("한국", "일본"), column="θ₀"):
    return pd.DataFrame({column: values}, pd.Index(names, name="나라"))


def test_table_matches_frame_or_dict():
    assert check_text(TABLE, create_frame()) == []
    assert check_text(TABLE, {"나라": ["한국", "일본"], "θ₀": np.array([0.5, -1.25])}) == []


@pytest.mark.parametrize(
    ("value", "line", "message"),
    [
        (
            create_frame((0.5, -1.27)),
            5,
            "row 2 (일본), column θ₀: expected $-1.25$, actual $-1.27$",
        ),
        (create_frame(names=("미국", "일본")), 4, "expected **한국**, actual 미국"),
        (create_frame(column="θ₁"), 2, "header"),
        (create_frame((0.5,), ("한국",)), 2, "expected 2 rows, actual 1"),
        (create_frame((0.5, -1.25, 3), ("한국", "일본", "미국")), 2, "expected 2 rows, actual 3"),
        (create_frame().assign(MSE=1.0), 2, "expected 2 columns, actual 3"),
        (create_frame((math.nan, -1.25)), 4, "expected 0.50"),
    ],
)
def test_table_mismatch_reports_location_and_correction(value, line, message):
    diagnostics = check_text(TABLE, value)
    assert diagnostics[0].line == line and message in diagnostics[0].message
    (correction,) = (diagnostic.detail for diagnostic in diagnostics if diagnostic.detail)
    assert check_text("{=v}\n" + correction[correction.index("|") :], value) == []


@pytest.mark.parametrize(
    "text",
    [
        '`f"{given}"`와 `{=x}`',
        '글\n\n    f"{given}" 0.5{=x}',
        ':::{note}\n~~~python\nf"{given}"\n~~~\n:::',
        "글 <!-- 0.5{=gone} --> 글",
        "% 0.5{=gone}",
        r"$a {=} b \overset{=}{c}$",
        "::::{drill} 제목\n```python\nf'1{=x}'\n```\n\n$<<u>>$, <<b:+>>, 3.1415\n::::",
    ],
)
def test_braces_in_code_and_comments_are_not_annotations(text):
    page = parse_page("page.md", text)
    assert (page.assertions, page.diagnostics, "\n".join(page.lines)) == ([], [], text)


def test_claim_shows_only_its_words():
    page = parse_page("page.md", "[$[0, 1]$보다 3{=a}배 넓다]{=a[0] > b}.")
    assert strip_markers(page.lines[0]) == "$[0, 1]$보다 3배 넓다."


def test_markers_index_the_assertions():
    page = parse_page("page.md", "[크다]{=a > b} 3{given}\n(1, 2){=a} 4{=b}")
    assert [get_assertion_indices(line) for line in page.lines] == [[], [1, 2]]


def test_equal_mismatches_on_one_line_are_distinct():
    assert sorted({diagnostic.message for diagnostic in check_text("0.3{=v} 0.3{=v}", 0.5)}) == [
        "v: expected 0.3, actual 0.5 (column 1)",
        "v: expected 0.3, actual 0.5 (column 9)",
    ]


def test_blocks_record_their_content_and_preceding_cells():
    cell = "```{code-cell}\nx = f'{given}'\n```\n"
    page = parse_page(
        "page.md", f"{cell}::::{{drill}}\n3{{given}}\n::::\n```{{code-exercise}}\na\n```\n{cell}"
    )
    assert page.blocks == [Block("drill", 3, "3{given}\n", 2), Block("code-exercise", 6, "a\n", 1)]
    assert page.cells[0].code == "x = f'{given}'"
