import pytest

from bookbuild.core.formula_text import format_formula


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\hat{y} = \theta_0 + \theta_1 x", "ŷ = θ₀ + θ₁x"),
        (r"\frac{1}{n-1}", "1/(n−1)"),
        (r"X^\top \mathbf{y}", "Xᵀy"),
        (r"\frac{2}{n} X^\top X", "(2/n)XᵀX"),
        (r"\frac{1}{2n} + \sqrt{2\pi}", "1/(2n) + √(2π)"),
        (r"\frac{\sigma^2}{\sqrt{n}} \lambda_{\max}", "(σ²/√n)λ_max"),
        (r"e^{-z}", "e^(−z)"),
        (r"\sigma_k^2 \sqrt{n}", "σₖ²√n"),
        (r"(3, -4)", "(3, −4)"),
        (r"\ln L", "ln L"),
        (r"A = \begin{bmatrix} 1 \\ 2 \end{bmatrix}", "A = […]"),
        (r"\nonsense", "…"),
    ],
)
def test_formula_reads_as_text(latex, text):
    assert format_formula(latex) == text
