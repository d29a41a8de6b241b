"""Which numbers need an annotation, and which assertions are circular."""

import re

import pytest

from bookbuild.parsing.page import parse_page


def get_diagnostics(text):
    return parse_page("page.md", text).diagnostics


def find_unchecked(text):
    pattern = re.compile(r"unchecked number (.*) \(column")
    return [pattern.match(diagnostic.message)[1] for diagnostic in get_diagnostics(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("정확도는 99.87%, 3개, 1.0과 2%", ["99.87%", "3", "1.0", "2%"]),
        (
            "9.9×10⁻⁷, 1e-3, 10⁶, 9만 31, 1만, ¾, ９",
            ["9.9×10⁻⁷", "1e-3", "10⁶", "9만 31", "1만", "¾", "９"],
        ),
        ("# 3개의 직선", ["3"]),
        ("| a | b |\n|---|---|\n| $9.9 \\pm 0.1$ | 9.8ms |", ["9.9", "0.1", "9.8"]),
        (r"$\mathbf{9.9} \times3 x^2/4 e^{-3.27}$", ["9.9", "3", "4", "3.27"]),
        (r"$\underbrace{a}_{=31} \underbrace{b}_{\text{32개}}$", ["31", "32"]),
        ("$$\n3x\n$$ (eq-4)\n\n```{math}\n:label: eq-5\n6x\n```\n\n{math}`7x`", ["3", "6", "7"]),
        ("![점 3개](3.png '4개')", ["3", "4"]),
        ("```{code-cell}\n:figure: f-5\n:caption: 3개\n:alt: 4개\nx = 6\n```", ["3", "4"]),
        ("```{figure} 5.png\n---\nalt: >\n  3개\nwidth: 60%\n---\n4개\n```", ["3", "4"]),
        ("```{list-table} 3개\n:widths: 5 6\n* - 4\n```", ["3", "4"]),
        ('<table width="50"><tr><td>3</td></tr></table>\n<img alt="4개">', ["3", "4"]),
        ("[정확도 97%](https://example.org/197), {ref}`3개 <label-4>`", ["97%", "3"]),
        ("카드 3장, 2020개, 3000년, MSE0.5, n-3", ["3", "2020", "3000", "0.5", "3"]),
        ("```{eval-rst}\n.. note::\n\n      3\n```", ["3"]),
        ("용어 3\n: 뜻 4", ["3", "4"]),
        ("{given}\n3개\n\n4개", ["4"]),
        ("$3x${given}와 $4x$", ["4"]),
        ("[3배 크다]{=a > b}", ["3"]),
        ("::::{exercise} 3\n:given:\n\n4\n\n:::{hints}\n- 5\n:::\n\n6\n::::\n\n7", ["5", "7"]),
        ("::::{exercise}\n:given:\n\n:::{answer} 1{=a}\n3일 때\n\n- 2{=b}: 4\n:::\n::::", ["4"]),
    ],
)
def test_visible_number_needs_annotation(text, expected):
    assert sorted(find_unchecked(text)) == sorted(expected)


@pytest.mark.parametrize(
    "text",
    [
        "0, 1, −2, +1, 1/2, 0만 아니면, 2만큼",
        r"$\frac{1}{2} x_3^4 \frac12 \sum_{i=3}^{10} a_{12} \log_{10} \sqrt[3]{x^{1/3}} = \infty$",
        r"$a \\[4pt] \hspace{3em} \phantom{00} \mathrm{L3} \text{float64 값} \tag{3}$",
        "2020년 3월 5일, 2015–2020년, (Géron, 2019), 9.1절, 제4장, 3강, 그림 4-1",
        "「제목」(1936), 강의 2.1",
        "L2, float64, CIFAR-10, v1.5, 1.100.2, `x = 3.1415`, x₃, x⁴, x_3^4",
        "<https://example.org/1412.6980> https://example.org/33 [arXiv:1412.6980](x/1412.6980)",
        "(label-3)=\n3. 항목\n4. {numref}`fig-5` 각주[^6]\n\n[^6]: 글",
        "{given}\n- 3개\n\n  4개\n- 5개",
        "{given}\n$$\n3x^2 + 4\n$$",
        "- {given}\n  | a |\n  |---|\n  | 3 |",
        "3{given}`code` $0.001{given}$ (3, 4){given}",
    ],
)
def test_structural_or_given_number_passes(text):
    assert get_diagnostics(text) == []


def test_unchecked_number_in_footnote_reports_its_line():
    (diagnostic,) = get_diagnostics("글[^a] 0.125{=x}\n\n[^a]: 첫 줄\n    둘째 줄 0.125")
    assert diagnostic.line == 4


@pytest.mark.parametrize(
    ("code", "text", "is_circular"),
    [
        ("v = 0.999", "0.999{=v}", True),
        ("k, v = f(), np.array([3, -2])\nprint(k @ v)", "(3, -2){=v}", True),
        ("v = (3, 4)\nv", "3{=v[0]}", True),
        ("v = 3\nw = f(v)", "3{=v}", False),
        ("v = 3\nassert f(v) == 0", "3{=v}", False),
        ("v = 3", "3{=v}의 제곱은 9{=v**2}", False),
        ("v = 3 * 6 / 2", "9{=v}", False),
        ("v = np.log(3)", "1.1{=v}", False),
        ("v = 3\n%time f(v)", "3{=v}", False),
    ],
)
def test_unverified_literal_in_solution_is_circular(code, text, is_circular):
    body = f"```{{code-cell}}\n{code}\n```\n\n{text}\n"
    assert get_diagnostics(body) == []  # outside a solution, a literal is an input
    diagnostics = get_diagnostics(f"```{{solution-start}} a\n```\n{body}```{{solution-end}}\n```")
    assert ["is circular" in diagnostic.message for diagnostic in diagnostics] == [
        True
    ] * is_circular


def test_literal_answer_is_circular():
    (diagnostic,) = get_diagnostics("```{code-cell}\nv = 3\n```\n\n:::{answer} 3{=v}\n:::")
    assert (diagnostic.line, "is circular" in diagnostic.message) == (5, True)
