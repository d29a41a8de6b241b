from xml.etree import ElementTree

import pytest

from bookbuild.core.latex import convert_latex
from bookbuild.html.mathml import split_inline_math


def get_piece_texts(latex):
    mathml = convert_latex(latex, display=False)
    return ["".join(ElementTree.XML(piece).itertext()) for piece in split_inline_math(mathml)]


@pytest.mark.parametrize(
    "latex", ["y = ax + b", r"\frac{a+b+c+d+e+f+g+h+i+j = k}{2}", "abcdefgh ="]
)
def test_short_or_nested_formula_stays_whole(latex):
    assert len(get_piece_texts(latex)) == 1


def test_long_formula_is_cut_after_its_relations():
    assert get_piece_texts(r"a+b+c+d+e = \sqrt{f+g+h+i} + j < k") == [
        "a+b+c+d+e=",
        "f+g+h+i+j<",
        "k",
    ]
