import pytest

from bookbuild.core.particles import correct_particle


@pytest.mark.parametrize(
    ("number", "following", "expected"),
    [
        ("32", "은 짝수다", "는 짝수다"),
        ("31", "는 홀수다", "은 홀수다"),
        ("0.246", "로 줄었다", "으로 줄었다"),
        ("0.251", "으로는", "로는"),
        ("10", "$가 된다", "$이 된다"),
        ("-4", "**을", "**를"),
        ("3", "와의", "과의"),
        ("3", "다.", "이다."),
        ("7", "였다", "이었다"),
        ("6", "여서", "이어서"),
        ("1/2", "는", "은"),
        (r"\frac{2}{3}", "은", "는"),
        ("41%", "이 ", "가 "),
        (r"5 \times 10^{-2}", "를", "을"),
        ("(1, 0, 2)", "을", "를"),
        (r"\begin{bmatrix} 2 \\ 3 \end{bmatrix}", "$와", "$과"),
        ("9만", "는", "은"),
        ("1,000,000,000,000", "은", "는"),
        ("셋", "가", "이"),
    ],
)
def test_particle_agrees_with_last_sound(number, following, expected):
    assert correct_particle(number, following) == expected


@pytest.mark.parametrize(
    ("number", "following"),
    [
        ("3", "가지"),
        ("2", "과목"),
        ("2", "이다"),
        ("2", "이상"),
        ("3", " 가"),
        ("x", "은"),
        ("3", ""),
    ],
)
def test_other_text_is_unchanged(number, following):
    assert correct_particle(number, following) == following
