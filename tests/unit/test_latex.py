import pytest

from bookbuild.core.latex import convert_latex, normalize_latex, parse_mathml
from bookbuild.core.latex_macros import FormulaError, expand_macros


def get_symbols(latex):
    text = "".join(parse_mathml(convert_latex(latex, display=True)).itertext())
    return text.replace("\N{NO-BREAK SPACE}", " ")


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"\widetilde{X} \widetilde{XY}", "X˜XY~"),
        (r"\sum_{\substack{i \\ j}} a", "∑ija"),
        (r"\begin{split} a &= b \end{split}", "a=b"),
        (r"\begin{align} a &= b \nonumber \\ c &= d \end{align}", "a=bc=d"),
        (r"\begin{alignat*}{2} a &= b \end{alignat*}", "a=b"),
        (r"\begin{equation}{2} a \end{equation}", "2a"),
        (r"\begin{eqnarray} a &\le& b \end{eqnarray}", "a≤b"),
        (r"\begin{bmatrix} a \cr b \end{bmatrix}", "[ab]"),
        (r"\text{$x_i$가 양수}", "xi가 양수"),
        (r"\mbox{if $\text{a $b$}$}", "if a b"),
        (r"\text{\$3, 5\% 이상, n_jobs}", "$3, 5% 이상, n_jobs"),
        (r"\omega*v", "ω∗v"),
        ("a\\\nb", "a b"),
    ],
)
def test_ordinary_latex_is_typeset(latex, expected):
    assert get_symbols(latex) == expected
    assert get_symbols(normalize_latex(latex)) == expected  # as a notebook receives it


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"\newcommand{\v}{\mathbf{x}}\v + \vec y", r"\mathbf{x} + \vec y"),
        (r"\newcommand\f[2]{#2^{#1}}\f{a{b}} c", "c^{a{b}}"),
        (r"\newcommand{\n}[2][p]{|#2|_#1}\n{x}\n[q]{y}", "|x|_p|y|_q"),
        (r"\def\a#1{\alpha#1}\def\b{y}\a x\le\b", r"\alpha x\le y"),
        (r"\def\a{\b}\def\b{x}\a\renewcommand{\b}{y}\a\providecommand{\b}{z}\a", "xyy"),
        (r"\DeclareMathOperator*{\m}{max}\m", r"\operatorname*{max}"),
        (r"\def\a{x}y\\a", r"y\\a"),
    ],
)
def test_macro_is_expanded(latex, expected):
    assert expand_macros(latex, {}) == expected


@pytest.mark.parametrize(
    ("latex", "message"),
    [
        (r"\def\a{\a}\a", "does not end"),
        (r"\def\a#1{\a{#1#1}}\a x", "does not end"),
        (r"\def\a#1{#1}{\a}", "argument"),
        (r"\newcommand{a}{b}", "a definition reads"),
        (r"\newcommand{\a}{#1}", "more than its 0 parameters"),
        (r"a \overset{\eqref{b}}{=} c", "{eq}`label`"),
    ],
)
def test_invalid_formula_is_rejected(latex, message):
    with pytest.raises(FormulaError, match=message):
        convert_latex(latex, display=True)


def test_sized_bracket_with_a_script_is_in_a_row():
    formula = parse_mathml(convert_latex(r"\Big(x\Big)^k", display=True))
    assert formula.findtext(".//msup/mrow/mo[@minsize]") == ")"
